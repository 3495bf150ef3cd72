// Trained the models in values/format_1/ with glassnet 0.1.0, on pictures that it draws itself.
// They stand for what users have stored, so they are never written again: a later format version
// gets a folder of its own. Its argument is an empty folder.

#include <cstdio>

#include <glassnet/detector_trainer.hpp>
#include <glassnet/io/image_file.hpp>
#include <glassnet/plain.hpp>
#include <glassnet/trainer.hpp>

using namespace glassnet;
namespace fs = std::filesystem;

namespace {

constexpr double narrowest = 0.02;  // 8 channels everywhere, but for the fingerprint's 1,280
const std::vector<std::string> names = {"blue", "แดง"};

/// A blue or a red box on grey.
BoxedExample draw(const fs::path& file, int label, Random& random) {
    Image image(28, 20);
    fill_box(image, {0, 0, 28, 20}, {90, 90, 90});
    const int x = random.below(12), y = random.below(6), w = 12 + random.below(5), h = 14;
    const auto level = static_cast<std::uint8_t>(200 + random.below(56));
    fill_box(image, {x, y, w, h}, label == 0 ? Colour{20, 40, level} : Colour{level, 40, 20});
    fs::create_directories(file.parent_path());
    write_file(file, to_png(image));
    return {file, to_utf8(file.filename()), {{.id = 1, .box = {1. * x, 1. * y, 1. * w, 1. * h}}}};
}

void write_sequential(const fs::path& file, const TrainingData& data) {
    Sequential<> network(1);
    network.add(Conv2d<float>(3, 4, {3, 3, 2, Padding::same}));
    network.add(BatchNorm<float>(4));
    network.add(ReLU<float>());
    network.add(GlobalAveragePool<float>());
    network.add(Dense<float>(4, 2));
    Tensor<float> x({data.train.size(), 20, 28, 3});
    std::vector<int> labels;
    for (const Example& example : data.train.examples) {
        normalise(read_image(example.file), {}, x, static_cast<int>(labels.size()));
        labels.push_back(example.label);
    }
    Adam optimiser(network.tensors(), 0.03);
    Sequential<>::Saved saved;
    for (int step = 0; step < 50; ++step) {
        optimiser.zero_gradients();
        network.backward(saved, CrossEntropy<float>().backward(network.forward(x, saved), labels));
        optimiser.step();
    }
    save_model(file, network);
}

}  // namespace

int main(int, char** argv) {
    const fs::path out = argv[1], work = out / "work";
    Random random(1);
    for (int i = 0; i < 8; ++i) {
        const std::string name = std::to_string(i) + ".png";
        draw(out / "pictures" / (i < 6 ? "train" : "val") / from_utf8(names[i % 2]) / name, i % 2,
             random);
    }
    const TrainingData data = read_training_data(out / "pictures");
    write_sequential(out / "sequential.safetensors", data);

    int epoch = 0, last_epoch = 1000;
    Monitor monitor;
    monitor.should_stop = [&] { return epoch == last_epoch; };
    monitor.epoch = [&](const EpochResult& result) {
        epoch = result.epoch;
        std::printf("%d: loss %.3f, best %d\n", epoch, result.loss, result.best_epoch);
    };
    const PlainTrainer trainer(read_image, {.threads = 1}, monitor);
    trainer.train_from_random(narrowest, data, work / "start", {.epochs = 80, .size = 32});
    const ClassifierModel start = load_classifier_model(work / "start");
    save_model(out / "classifier.safetensors", start);

    save_model(out / "taught.safetensors", trainer.teach(start, data).model);

    // A run that is stopped before its last epoch. A frozen backbone keeps the checkpoint small.
    epoch = 0, last_epoch = 2;
    trainer.train(start, data, work / "run", {.epochs = 3, .rate = 1e-3, .freeze = 19});
    fs::copy_file(work / "run.checkpoint", out / "run.checkpoint");

    last_epoch = 1000;
    BoxedPictures boxes{"boxes", {"box"}, {}};
    for (int i = 0; i < 24; ++i)
        boxes.examples.push_back(draw(work / (std::to_string(i * 1000) + ".png"), i % 2, random));
    const PlainDetectorTrainer finder(read_image, {.threads = 1}, monitor);
    finder.train_from_random(narrowest, finder.prepare(boxes), work / "detector",
                             {.epochs = 100, .size = 32});
    fs::copy_file(work / "detector", out / "detector.safetensors");
    fs::remove_all(work);
}

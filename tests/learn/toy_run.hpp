#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

#include "toy_data.hpp"

namespace glassnet::test {

/// A data set of red and blue pictures, and what it takes to train on it.
struct ToyRun {
    TemporaryFolder folder;
    std::filesystem::path data = folder / "work/data", output = folder / "work/model.safetensors";
    ClassifierModel start = toy_start_model();
    TrainOptions options{.epochs = 2, .batch = 4};
    Monitor monitor;
    ReadPicture read = [](const std::filesystem::path& file) { return read_image(file); };
    int threads = 1;
    bool from_random = false;

    explicit ToyRun(int each = 4) {
        put_colours(data / "train", each);
        put_colours(data / "val", 2, 1);
    }

    Trainer trainer() const { return Trainer(read, {.threads = threads}, monitor); }

    RunResult train() const {
        if (!from_random) return trainer().train(start, read_training_data(data), output, options);
        TrainOptions sized = options;
        sized.size = 32;
        return trainer().train_from_random(0.35, read_training_data(data), output, sized);
    }

    /// Asks for a stop when the run is about to take this step or picture of this stage.
    void stop_at(const std::string& stage, int done, int after_epoch = -1) {
        monitor.epoch = [this](const EpochResult& result) { epochs_ = result.epoch; };
        monitor.progress = [=, this](const Headway& now) {
            stop_ = now.stage == stage && now.done == done && epochs_ >= after_epoch;
        };
        monitor.should_stop = [this] { return stop_; };
    }

    Safetensors checkpoint() const { return Safetensors::read(RunFiles(output).checkpoint); }

    /// The digest of the latest weights, the optimiser's state and the best model.
    std::string result() const {
        const Safetensors file = checkpoint();
        Digest digest;
        for (const auto& [name, entry] : file.entries) digest.add(file.tensor(name).values);
        for (const EpochResult& epoch : read_run_state(file).history) {
            digest.add(std::vector{epoch.loss, figure(epoch.figures, "log_loss")});
        }
        return digest.add(read_file(output)).text();
    }

private:
    bool stop_ = false;
    int epochs_ = -1;
};

}  // namespace glassnet::test

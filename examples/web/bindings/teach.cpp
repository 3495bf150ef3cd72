// Teach: a softmax layer on the classifier's fingerprints, as `glassnet teach` makes it. All is in
// fp32, so that the page and the command give the same answers.

#include <glassnet/fast/training.hpp>
#include <glassnet/learn/lesson.hpp>
#include <glassnet/learn/pca.hpp>

#include "jobs.hpp"
#include "models.hpp"

namespace glassnet::web {
namespace {

std::optional<LoadedClassifier> taught_model;
std::optional<Pca> example_map;  // it takes three examples

LoadedClassifier& taught() {
    if (!taught_model) throw Error("nothing has been taught yet");
    return *taught_model;
}

}  // namespace

val embed(const val& request) {
    const Image picture = from_image_data(request["picture"]);
    return object({{"fingerprint", typed_array(classifier().in(Precision::fp32).embed(picture))}});
}

/// Each example is a `fingerprint` and a `label`. `places` has an x and a y for each.
val teach(const val& request) {
    Lesson lesson;
    for (const val& example : request["examples"])
        lesson.add(numbers<float>(example["fingerprint"]), example["label"].as<int>());
    const auto classes = emscripten::vecFromJSArray<std::string>(request["classes"]);

    std::vector<double> losses;
    ClassifierModel model = lesson.teach(classifier().model(), classes, Head::softmax_layer,
                                         fast::Training({.threads = 1}), {}, &losses);
    model.origin = "taught by glassnet in a browser, starting from: " + model.origin;
    const Tensor<float>& examples =
        taught_model.emplace(std::move(model)).model().examples.fingerprints;

    val answer = object({{"losses", typed_array(losses)}});
    example_map.reset();
    if (lesson.size() >= 3)
        answer.set("places", typed_array(example_map.emplace(examples).project(examples).values));
    return answer;
}

val try_taught(const val& request) {
    const Classifier& packed = taught().in(Precision::fp32);
    const std::vector<float> fingerprint = packed.embed(from_image_data(request["picture"]));
    val answer = to_js(packed.consider(fingerprint));
    if (example_map) {
        const Tensor<float> row({1, static_cast<int>(fingerprint.size())}, fingerprint);
        answer.set("place", typed_array(example_map->project(unit_length(row)).values));
    }
    return answer;
}

/// The library writes it as any other, to Emscripten's file system, which is in memory.
val taught_file(const val& /*request*/) {
    const std::filesystem::path path = "/tmp/taught.safetensors";
    save_model(path, taught().model());
    const val bytes = file_bytes(read_file(path));
    std::filesystem::remove(path);
    return object({{"bytes", bytes}});
}

}  // namespace glassnet::web

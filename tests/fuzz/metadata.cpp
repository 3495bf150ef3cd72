// The metadata of models, through to their answers, and of checkpoints, through to the report.
// An input names a stored file, then has lines of KEY=VALUE that replace its metadata. Run it from
// the top of the repository. Seeds: tests/fuzz/seeds/metadata/
#include <map>
#include <utility>

#include <glassnet/classifier.hpp>
#include <glassnet/detector.hpp>
#include <glassnet/learn/report/run_report.hpp>
#include <glassnet/learn/run/checkpoint.hpp>

#include "harness.hpp"

using namespace glassnet;

namespace {

/// Each file is opened once: its header takes longer to read than most inputs take to refuse.
const Safetensors& changed(const std::string& name, std::string_view lines) {
    static std::map<std::string, std::pair<Metadata, Safetensors>> opened;
    if (!opened.contains(name)) {
        const std::string path = "tests/reference/values/format_1/" + name;
        opened.emplace(name, std::pair(Safetensors::read(path).metadata, Safetensors::read(path)));
    }
    auto& [original, file] = opened.at(name);
    file.metadata = original;
    while (!lines.empty()) {
        const std::string line(take_line(lines));
        const std::size_t sign = line.find('=');
        if (sign != std::string::npos) file.metadata[line.substr(0, sign)] = line.substr(sign + 1);
    }
    return file;
}

bool is_quick(const Preprocessing& steps) { return steps.width * steps.height <= 20 * 20; }

void use_checkpoint(const Safetensors& file) {
    const RunState state = read_run_state(file);
    const std::vector<html::Curve> curves = {html::figure_curve(state, "top1", ""),
                                             html::training_loss_curve(state)};
    html::run_page({}, state, "", "", html::epoch_chart(state, curves, state.step % 2 == 0));
    expect_same_pictures(file, {"0123456789abcdef a.png\n"});
}

}  // namespace

void read_untrusted(std::string_view bytes) {
    const Image picture(7, 5);
    if (bytes.starts_with("taught")) {
        const PlainClassifier model(load_classifier_model(changed("taught.safetensors", bytes)));
        if (is_quick(model.preprocessing())) model.consider(picture);
    } else if (bytes.starts_with("detector")) {
        const DetectorModel model = load_detector_model(changed("detector.safetensors", bytes));
        if (is_quick(model.preprocessing)) PlainDetector(model).detect(picture, {.min_score = 0});
    } else if (bytes.starts_with("run")) {
        use_checkpoint(changed("run.checkpoint", bytes));
    }
}

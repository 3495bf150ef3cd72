#include <climits>

#include <glassnet/explain/attack.hpp>
#include <glassnet/explain/patch.hpp>

#include "../drawing/picture_writer.hpp"
#include "../frame/read_picture.hpp"
#include "../frame/terminal.hpp"
#include "../training/console.hpp"
#include "../weights/fetch.hpp"
#include "guess_json.hpp"
#include "table.hpp"
#include "with_probe.hpp"

namespace glassnet::cli {
namespace {

/// What the command line asks for, checked before any work starts.
struct FoolJob {
    std::string method;
    std::filesystem::path file, output, patch_file;
    std::vector<Example> photos;  // to train a patch on, besides `file`
    AttackOptions attack;
    PatchOptions patch;

    explicit FoolJob(const Arguments& arguments)
        : method(arguments.text("method")),
          file(from_utf8(arguments.operands[0])),
          output(from_utf8(arguments.text("output"))) {
        if (method != "iterated" && method != "fgsm" && method != "patch") {
            throw UsageError("--method is iterated, fgsm or patch, not " + method);
        }
        if (lower_case(to_utf8(output.extension())) != ".png") {
            throw UsageError("name the output like fooled.png: JPEG would smooth the change away");
        }
        const auto only_if = [&](bool applies, const std::string& option) {
            if (applies || !arguments.has(option)) return;
            throw UsageError("--" + option + " does not go with --method " + method);
        };
        only_if(method != "patch", "limit");
        only_if(method != "fgsm", "steps");
        for (const char* option : {"photos", "size"}) only_if(method == "patch", option);
        attack.limit = arguments.integer("limit", 1, 255);
        patch.size = arguments.number("size", 0.05, 0.9);
        patch.seed = arguments.integer("seed", 0, INT_MAX);
        if (arguments.has("steps"))
            attack.steps = patch.steps = arguments.integer("steps", 1, 1'000'000);
        if (method == "patch") plan_patch(arguments);
    }

    void spare(const std::filesystem::path& input) const {
        refuse_to_overwrite(input, output);
        refuse_to_overwrite(input, patch_file);
    }

private:
    void plan_patch(const Arguments& arguments) {
        if (!arguments.has("target")) throw UsageError("a patch needs a --target");
        patch_file = std::filesystem::path(output).replace_extension(".patch.png");
        if (!arguments.has("photos")) return;
        const std::vector<std::filesystem::path> all =
            picture_files(from_utf8(arguments.text("photos")));
        if (all.empty()) throw Error(arguments.text("photos") + ": there is no picture in it");
        for (const std::filesystem::path& photo : all) spare(photo);
        const std::size_t count = std::min(all.size(), std::size_t{200});
        for (std::size_t k = 0; k < count; ++k) photos.push_back({all[k * all.size() / count], ""});
    }
};

struct FoolResult {
    Attack attack;
    Image patch = {};
    double patch_success = 0;
};

template <class AnyProbe>
FoolResult fool_with_patch(AnyProbe& probe, const Image& picture, const FoolJob& job, int threads,
                           const Monitor& monitor) {
    const Preprocessing& steps = probe.classifier().preprocessing();
    // It must work on this picture above all, which therefore gets a third of the turns.
    std::vector<Image> backgrounds(1 + job.photos.size() / 2, resize_and_crop(picture, steps));
    PictureReader(read_picture, threads, monitor, static_cast<int>(job.photos.size()))
        .for_each(
            job.photos, [&](int, const Image& photo) { return resize_and_crop(photo, steps); },
            [&](int, Image seen) { backgrounds.push_back(std::move(seen)); });

    const int target = *job.attack.target;
    const Image patch = train_patch(probe, backgrounds, target, job.patch, monitor);
    const PatchTrial trial = try_patch(probe.classifier(), picture, patch, target, job.patch.seed);
    const Guess before = probe.classifier().classify(picture, 1)[0];
    const Guess after = probe.classifier().classify(trial.best, 1)[0];
    return {
        {trial.best, before, after, after.index == target, job.patch.steps}, patch, trial.success};
}

std::string fool_text(const FoolJob& job, const FoolResult& result, int change) {
    const Attack& attack = result.attack;
    const auto line = [](const std::string& when, const Guess& guess) {
        return when + padded(decimals(100.0 * guess.score, 1), -7) + "%  " +
               printable(guess.label) + "\n";
    };
    std::string answers = line("before", attack.before) + line("after ", attack.after);
    if (!attack.fooled) return answers;
    const std::string wrote = answers + "wrote " + printable(to_utf8(job.output));
    if (job.method == "patch") {
        return wrote + " and " + printable(to_utf8(job.patch_file)) + "; the patch works at " +
               decimals(100 * result.patch_success, 0) + "% of the places tried on this picture\n";
    }
    return wrote + " after " + counted(attack.steps, "step") + "; no value moved by more than " +
           std::to_string(change) + "/255\n";
}

int run_fool(const Arguments& arguments) {
    const ModelOptions options(arguments);
    FoolJob job(arguments);
    job.spare(job.file);
    const Image picture = read_picture_on(options.threads, job.file);
    const std::filesystem::path model_file = resolve_model(options.model);
    job.spare(model_file);
    const ClassifierModel model = model_to_probe(model_file, options);
    job.attack.target = class_option(arguments, "target", model.labels);

    const WorkClock clock;
    const FoolResult result = with_probe(model, options, [&](auto& probe) -> FoolResult {
        if (const Guess now = probe.classifier().classify(picture, 1)[0];
            now.index == job.attack.target) {
            throw Error(to_utf8(job.file) + ": the model says \"" + now.label +
                        "\" already; choose another --target");
        }
        Console console(options.json);
        const Monitor monitor = console.monitor();
        if (job.method == "patch")
            return fool_with_patch(probe, picture, job, options.threads, monitor);
        if (job.method == "fgsm") return {fgsm(probe, picture, job.attack)};
        return {iterated_attack(probe, picture, job.attack, monitor)};
    });
    const double seconds = clock.seconds();

    const Attack& attack = result.attack;
    const int change = largest_change(picture, attack.picture);
    JsonValue line = {{"file", to_utf8(job.file)},
                      {"fooled", attack.fooled},
                      {"before", guess_json(attack.before)},
                      {"after", guess_json(attack.after)},
                      {"steps", attack.steps},
                      {"largest_change", change},
                      {"seconds", seconds}};
    if (job.method == "patch") line["patch_success"] = result.patch_success;
    if (attack.fooled) {
        if (job.output.has_parent_path()) create_directories(job.output.parent_path());
        write_picture(job.output, attack.picture);
        if (job.method == "patch") write_picture(job.patch_file, result.patch);
    }
    print(options.json ? json_line(line) : fool_text(job, result, change));
    if (attack.fooled) return 0;
    warn(std::string("the model was not fooled, so nothing was written; try ") +
         (job.method == "fgsm"    ? "--method iterated"
          : job.method == "patch" ? "more --steps or a larger --size"
                                  : "more --steps or a larger --limit"));
    return 1;
}

}  // namespace

Command fool_command() {
    return {"fool",
            "PICTURE",
            "Change a picture slightly, so that a classifier gets it wrong",
            "glassnet fool cat.jpg --target toaster -o toaster.png",
            with_model_options(
                {{"o,output", "FILE", "The PNG to write"},
                 {"target", "CLASS", "The label or index to aim at; without it, any wrong answer"},
                 {"method", "NAME", "iterated, fgsm (one step) or patch (a sticker)", "iterated"},
                 {"limit", "N", "The most that a value may change, out of 255", "8"},
                 {"steps", "N", "At most this many steps: 100, or 1000 for a patch"},
                 {"size", "SHARE", "A patch's side, as a share of the picture's", "0.4"},
                 {"photos", "DIR", "More photos on which to train a patch"},
                 {"seed", "N", "Decides all that is left to chance", "0"}}),
            run_fool};
}

}  // namespace glassnet::cli

#include <climits>
#include <sstream>

#include <glassnet/explain/explanation_page.hpp>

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

/// From a list such as "blocks.5:3,last:100".
std::map<int, std::vector<int>> channels_to_excite(const std::string& list) {
    std::map<int, std::vector<int>> channels;
    std::istringstream items(list);
    int count = 0;
    for (std::string item; std::getline(items >> std::ws, item, ',');) {
        const std::size_t colon = item.find(':');
        const int channel = colon == item.npos ? -1 : as_class_index(item.substr(colon + 1));
        if (channel < 0 || ++count > 64) {
            throw UsageError("--channels takes up to 64 items such as blocks.5:3,last:100");
        }
        try {
            channels[part_named(item.substr(0, colon))].push_back(channel);
        } catch (const Error& error) {
            throw UsageError(std::string("--channels: ") + error.what());
        }
    }
    return channels;
}

/// An earlier explanation may be replaced, but no other file. The page is written first, so that
/// it marks the pictures as ours even if the writing is cut short.
void write_explanation(const std::filesystem::path& page, const std::string& markup,
                       const std::vector<NamedPicture>& pictures,
                       const std::vector<std::filesystem::path>& inputs) {
    std::vector<std::filesystem::path> files = {page};
    for (const NamedPicture& one : pictures)
        files.push_back(page.parent_path() / (one.name + ".png"));
    const bool ours =
        exists(page) && read_file(page).find(">glassnet explain<") != std::string::npos;
    for (const std::filesystem::path& file : files) {
        for (const std::filesystem::path& input : inputs) refuse_to_overwrite(input, file);
        if (ours || !exists(file)) continue;
        throw Error(to_utf8(file) + ": explain would replace this file; choose another folder");
    }
    create_directories(page.parent_path());
    write_file(page, markup, Writing::by_product);
    for (std::size_t i = 0; i < pictures.size(); ++i)
        write_picture(files[i + 1], pictures[i].picture);
}

int run_explain(const Arguments& arguments) {
    const ModelOptions options(arguments);
    const std::filesystem::path file = from_utf8(arguments.operands[0]);
    const std::filesystem::path folder = from_utf8(arguments.text("output"));
    if (exists(folder) && !is_directory(folder)) {
        throw Error(to_utf8(folder) + ": this is a file, and explain writes a folder");
    }
    ExplainOptions wishes;
    wishes.excite.steps = arguments.integer("steps", 0, 10'000);
    wishes.excite.seed = arguments.integer("seed", 0, INT_MAX);
    if (arguments.has("channels")) wishes.channels = channels_to_excite(arguments.text("channels"));
    const Image picture = read_picture_on(options.threads, file);
    const std::filesystem::path model_file = resolve_model(options.model);
    const ClassifierModel model = model_to_probe(model_file, options);
    wishes.label = class_option(arguments, "class", model.labels);

    const WorkClock clock;
    const Explanation all = with_probe(model, options, [&](auto& probe) {
        Console console(options.json);
        return explain(probe, picture, wishes, console.monitor());
    });
    const double seconds = clock.seconds();

    const std::filesystem::path page = folder / "index.html";
    write_explanation(page,
                      html::explanation_page(all, to_utf8(file.filename()),
                                             to_utf8(from_utf8(options.model).filename())),
                      explanation_pictures(all), {file, model_file});
    print(options.json
              ? json_line({{"file", to_utf8(file)},
                           {"page", to_utf8(page)},
                           {"class", guess_json(all.explained)},
                           {"seconds", seconds}})
              : "explained " + printable(all.explained.label) + " (" +
                    html::percent(all.explained.score) + ") in " + printable(to_utf8(page)) + "\n");
    return 0;
}

}  // namespace

Command explain_command() {
    return {
        "explain",
        "PICTURE",
        "Write a page that shows what a classifier sees in a picture",
        "glassnet explain cat.jpg -o cat",
        with_model_options(
            {{"o,output", "DIR", "The folder for the page and its pictures"},
             {"class", "CLASS", "The label or index to explain, in place of the answer"},
             {"channels", "LIST", "The channels to excite, such as blocks.5:3,last:100"},
             {"steps", "N", "Steps in which to excite them", std::to_string(ExciteOptions().steps)},
             {"seed", "N", "Decides all that is left to chance", "0"}}),
        run_explain};
}

}  // namespace glassnet::cli

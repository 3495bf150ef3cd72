#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "../learn/report/chart.hpp"
#include "../learn/report/page.hpp"
#include "explanation.hpp"

namespace glassnet::html {

inline constexpr const char* explanation_style = R"css(
.strip { display: grid; gap: 10px; grid-template-columns: repeat(var(--n), minmax(0, 1fr)) }
.strip figure { color: var(--soft); font-size: 12px }
.strip img { margin-bottom: 3px; border-radius: 5px }
.crisp img { image-rendering: pixelated }
.pair { display: grid; gap: 14px 28px; align-items: center;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)) }
h3 { margin: 10px 0 6px; font-size: 14px }
h3 small { margin-left: 8px; color: var(--soft); font-weight: 400 }
.guess { display: flex; justify-content: space-between; gap: 12px; margin-top: 6px;
  padding: 5px 10px; border-radius: 6px; overflow-wrap: anywhere; background:
  linear-gradient(90deg, rgb(var(--right) / .35) var(--score), var(--page) var(--score)) }
@media (max-width: 600px) { .strip { grid-template-columns: repeat(min(var(--n), 4), 1fr) } }
)css";

inline std::string captioned(const Image& image, const std::string& caption) {
    return tag("figure", picture(image, caption) + tag("figcaption", escape(caption)));
}

/// Figures in rows of `columns`. Crisp ones show each value as a square.
inline std::string strip(const std::string& html, int columns, bool crisp = false) {
    return tag("div", html,
               std::string(crisp ? "class=\"strip crisp\"" : "class=strip") +
                   " style=--n:" + std::to_string(columns));
}

inline std::string channel_rows(const std::vector<ChannelPictures>& rows, int columns, bool crisp) {
    std::string html;
    for (const auto& [part, shape, channels, pictures] : rows) {
        std::string figures;
        for (std::size_t i = 0; i < channels.size(); ++i) {
            figures += captioned(pictures[i], "channel " + std::to_string(channels[i]));
        }
        const std::string size = std::to_string(shape[3]) + " maps of " + std::to_string(shape[2]) +
                                 " &times; " + std::to_string(shape[1]);
        html += tag("div", tag("h3", part_name(part) + tag("small", size)) +
                               strip(figures, columns, crisp));
    }
    return html;
}

inline std::string answer_section(const Explanation& all) {
    std::string guesses;
    for (const Guess& guess : all.guesses) {
        guesses += tag("div", tag("span", escape(guess.label)) + tag("b", percent(guess.score)),
                       "class=guess style=--score:" + percent(guess.score));
    }
    const std::string figures =
        captioned(all.seen, "What the network sees, after resizing and cropping") +
        captioned(all.grad_cam, "Grad-CAM: where the features that speak for it lie") +
        captioned(all.saliency, "Saliency: the pixels at which a nudge matters most");
    return section("Why \"" + all.explained.label + "\"?",
                   "Both maps come from the slope of that class's evidence. Bright counts most.",
                   strip(figures, 3) + tag("h3", "The best guesses") + guesses);
}

/// Light is a share of the picture's own; the other amounts are counts, in `unit`.
inline std::string sweep_section(const Explanation& all, const Sweep& changes,
                                 const std::string& title, const std::string& remark,
                                 const ChartOptions& axes, const std::string& unit) {
    std::string figures;
    for (std::size_t i = 0; i < changes.amounts.size(); ++i) {
        const double amount = changes.amounts[i];
        const std::string how_much =
            axes.x_percent ? percent(amount, 0)
                           : fixed(amount, amount == std::floor(amount) ? 0 : 1) + unit;
        const Image& full = changes.pictures[i];
        const double times = (std::max)(1.0, (std::max)(full.width, full.height) / 96.0);
        figures += captioned(shrunk(full, times), how_much + ": " + all.labels[changes.answers[i]]);
    }
    const std::string curves = chart({{all.explained.label, changes.amounts, changes.scores},
                                      {"the best other class", changes.amounts, changes.rivals}},
                                     axes);
    return section(title, remark, tag("div", tag("div", curves) + strip(figures, 5), "class=pair"));
}

/// A page that needs no other file. `name` is the picture's, and `model` the model's.
inline std::string explanation_page(const Explanation& all, const std::string& name,
                                    const std::string& model) {
    std::string kernels;
    for (std::size_t k = 0; k < all.kernels.size(); ++k) {
        kernels += captioned(all.kernels[k], std::to_string(k));
    }
    const std::string fingerprint =
        captioned(fingerprint_picture(all.fingerprint), "One square for each number, 64 to a row");
    const std::string sections =
        answer_section(all) +
        section(
            "The first layer's kernels",
            "Each is 3 by 3 pixels of weights, and answers most to a spot that looks like "
            "itself: an edge or a colour. Grey is zero, so training left an all-grey one unused.",
            strip(kernels, 16, true)) +
        section("Feature maps, from shallow to deep",
                "At each depth, the channels that vary most on this picture. The maps grow coarser "
                "as they turn from edges to things.",
                channel_rows(all.maps, 8, true)) +
        section("What the channels look for",
                "Each picture began as grey noise, and was changed step by step to excite one "
                "channel.",
                tag("div", channel_rows(all.excited, 4, false), "class=pair")) +
        section("The fingerprint",
                "The mean of each of the last " + std::to_string(all.fingerprint.size()) +
                    " maps. The answer rests on these numbers alone.",
                strip(fingerprint, 1, true)) +
        sweep_section(all, all.light, "Light",
                      "From night to glare. Under each picture is the answer.",
                      {"light", true, true, 1.0}, "") +
        sweep_section(all, all.blur, "Blur", "Ever coarser detail is taken away.",
                      {"finest detail left, in pixels", false, true}, " px") +
        sweep_section(all, all.distance, "Distance", "The picture shrinks within its frame.",
                      {"times as far away", false, true}, "x");
    const Guess& answer = all.guesses[0];
    return page("explain", name,
                model + " says " + answer.label + ", at " + percent(answer.score) + ".",
                tag("style", explanation_style) + sections);
}

}  // namespace glassnet::html

#include "fonts.hpp"

#include <fontconfig/fontconfig.h>
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

#include <glassnet/io/file.hpp>

#include "../frame/lazy_library.hpp"

#define GLASSNET_FC(function) GLASSNET_LAZY("libfontconfig.so.1", function)

namespace glassnet::cli {
namespace {

/// Hebrew, Arabic, the scripts of India, Tibetan, Burmese and Khmer cannot be set letter by letter.
bool needs_shaping(FcChar32 c) {
    return (0x0590 <= c && c <= 0x0DFF) || (0x0F00 <= c && c <= 0x109F) ||
           (0x1780 <= c && c <= 0x18AF) || (0xFB1D <= c && c <= 0xFEFC);
}

void stamp_glyph(Tensor<std::uint8_t>& ink, const stbtt_fontinfo& font, int character, float scale,
                 int pen, int baseline) {
    int width = 0, height = 0, left = 0, top = 0;
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> glyph(
        stbtt_GetCodepointBitmap(&font, scale, scale, character, &width, &height, &left, &top),
        [](unsigned char* bitmap) { stbtt_FreeBitmap(bitmap, nullptr); });
    for (int r = 0; glyph && r < height; ++r)
        for (int c = 0; c < width; ++c) {
            const int y = baseline + top + r, x = pen + left + c;
            if (y < 0 || y >= ink.rows() || x < 0 || x >= ink.channels()) continue;
            ink(y, x) = (std::max)(ink(y, x), glyph.get()[r * width + c]);
        }
}

}  // namespace

struct Fonts::Finder {
    /// Null if no font has the character.
    const stbtt_fontinfo* font_for(FcChar32 character) {
        const std::lock_guard lock(mutex_);
        if (!chosen_.contains(character)) chosen_[character] = search(character);
        return chosen_[character];
    }

private:
    struct Face {
        std::string bytes;
        stbtt_fontinfo info{};
    };
    using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;

    const stbtt_fontinfo* search(FcChar32 character) {
        std::ostringstream name;
        name << "sans-serif:bold:outline=true:color=false:charset=" << std::hex << character;
        const auto destroy = GLASSNET_FC(FcPatternDestroy);
        const Pattern wanted(
            GLASSNET_FC(FcNameParse)(reinterpret_cast<const FcChar8*>(name.str().c_str())),
            destroy);
        if (!config_ || !wanted) return nullptr;
        GLASSNET_FC(FcConfigSubstitute)(config_.get(), wanted.get(), FcMatchPattern);
        GLASSNET_FC(FcDefaultSubstitute)(wanted.get());
        FcResult result{};
        const Pattern best(GLASSNET_FC(FcFontMatch)(config_.get(), wanted.get(), &result), destroy);
        FcChar8* file = nullptr;
        int index = 0;
        if (!best) return nullptr;
        GLASSNET_FC(FcPatternGetString)(best.get(), FC_FILE, 0, &file);
        GLASSNET_FC(FcPatternGetInteger)(best.get(), FC_INDEX, 0, &index);
        const stbtt_fontinfo* font = file ? load(reinterpret_cast<char*>(file), index) : nullptr;
        return font && stbtt_FindGlyphIndex(font, static_cast<int>(character)) ? font : nullptr;
    }

    const stbtt_fontinfo* load(const std::string& file, int index) {
        Face& face = faces_[{file, index}];
        if (face.bytes.empty()) {
            face.bytes = read_file(file);
            const auto* data = reinterpret_cast<const unsigned char*>(face.bytes.data());
            const int offset = stbtt_GetFontOffsetForIndex(data, index & 0xFFFF);
            if (offset < 0 || stbtt_InitFont(&face.info, data, offset) == 0) face.info = {};
        }
        return face.info.data ? &face.info : nullptr;
    }

    std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{GLASSNET_FC(FcInitLoadConfigAndFonts)(),
                                                           GLASSNET_FC(FcConfigDestroy)};
    std::mutex mutex_;
    std::map<FcChar32, const stbtt_fontinfo*> chosen_;
    std::map<std::pair<std::string, int>, Face> faces_;
};

Fonts::Fonts() : finder_(std::make_unique<Finder>()) {
    if (!finder_->font_for('0')) {
        throw Error("drawing needs a TrueType font; install one, such as fonts-dejavu-core");
    }
}

Fonts::~Fonts() = default;

std::optional<Tensor<std::uint8_t>> Fonts::render(std::string_view text, int size,
                                                  int max_width) const {
    struct Placed {
        const stbtt_fontinfo* font;
        int character;
        float scale;
        int pen;
    };
    std::vector<Placed> glyphs;
    int pen = 0;
    while (!text.empty() && pen < max_width) {
        FcChar32 code = 0;
        const int length = GLASSNET_FC(FcUtf8ToUcs4)(reinterpret_cast<const FcChar8*>(text.data()),
                                                     &code, static_cast<int>(text.size()));
        if (length <= 0 || code > 0x10FFFF || needs_shaping(code)) return std::nullopt;
        text.remove_prefix(length);
        const stbtt_fontinfo* font = finder_->font_for(code);
        if (!font) return std::nullopt;

        const auto character = static_cast<int>(code);
        const float scale = stbtt_ScaleForMappingEmToPixels(font, static_cast<float>(size));
        glyphs.push_back({font, character, scale, pen});
        int advance = 0;
        stbtt_GetCodepointHMetrics(font, character, &advance, nullptr);
        pen += static_cast<int>(std::lround(scale * static_cast<float>(advance)));
    }

    Tensor<std::uint8_t> ink({size * 8 / 5, std::clamp(pen, 0, max_width)});
    for (const Placed& g : glyphs)
        stamp_glyph(ink, *g.font, g.character, g.scale, g.pen, size * 5 / 4);
    return ink;
}

}  // namespace glassnet::cli

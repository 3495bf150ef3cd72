#include "fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <hb.h>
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
#define GLASSNET_HB(function) GLASSNET_LAZY("libharfbuzz.so.0", function)

namespace glassnet::cli {
namespace {

constexpr std::size_t most_letters = 1000;

/// One font: HarfBuzz chooses and places its glyphs, and stb_truetype draws them.
struct Face {
    std::string bytes;
    stbtt_fontinfo info{};
    std::shared_ptr<hb_font_t> shaper;

    bool has(FcChar32 character) const {
        return stbtt_FindGlyphIndex(&info, static_cast<int>(character)) != 0;
    }
};

/// Letters that are set together: of one script, in one font.
struct LetterRun {
    const Face* face;
    hb_script_t script;
    std::vector<hb_codepoint_t> letters = {};
};

/// In pixels from the start of the baseline, with y upwards.
struct PlacedGlyph {
    const Face* face;
    int glyph;
    float scale, x, y;
};

/// Sets a run at `pen`, and moves that on. False if the font lacks a glyph.
bool set_run(const LetterRun& run, int size, float& pen, std::vector<PlacedGlyph>& glyphs) {
    const std::shared_ptr<hb_buffer_t> buffer(GLASSNET_HB(hb_buffer_create)(),
                                              GLASSNET_HB(hb_buffer_destroy));
    const int length = static_cast<int>(run.letters.size());
    GLASSNET_HB(hb_buffer_add_codepoints)(buffer.get(), run.letters.data(), length, 0, length);
    GLASSNET_HB(hb_buffer_guess_segment_properties)(buffer.get());
    GLASSNET_HB(hb_shape)(run.face->shaper.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* chosen = GLASSNET_HB(hb_buffer_get_glyph_infos)(buffer.get(), &count);
    const hb_glyph_position_t* place =
        GLASSNET_HB(hb_buffer_get_glyph_positions)(buffer.get(), &count);
    const float scale = stbtt_ScaleForMappingEmToPixels(&run.face->info, static_cast<float>(size));
    const auto pixels = [&](hb_position_t units) { return scale * static_cast<float>(units); };
    for (unsigned g = 0; g < count; ++g) {
        if (chosen[g].codepoint == 0) return false;
        glyphs.push_back({run.face, static_cast<int>(chosen[g].codepoint), scale,
                          pen + pixels(place[g].x_offset), pixels(place[g].y_offset)});
        pen += pixels(place[g].x_advance);
    }
    return true;
}

void stamp_glyph(Tensor<std::uint8_t>& ink, const PlacedGlyph& g, int baseline) {
    const float pen = std::floor(g.x), rise = std::ceil(g.y);
    int width = 0, height = 0, left = 0, top = 0;
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> glyph(
        stbtt_GetGlyphBitmapSubpixel(&g.face->info, g.scale, g.scale, g.x - pen, rise - g.y,
                                     g.glyph, &width, &height, &left, &top),
        [](unsigned char* bitmap) { stbtt_FreeBitmap(bitmap, nullptr); });
    left += static_cast<int>(pen);
    top += baseline - static_cast<int>(rise);
    for (int r = 0; glyph && r < height; ++r)
        for (int c = 0; c < width; ++c) {
            const int y = top + r, x = left + c;
            if (y < 0 || y >= ink.rows() || x < 0 || x >= ink.channels()) continue;
            ink(y, x) = (std::max)(ink(y, x), glyph.get()[r * width + c]);
        }
}

}  // namespace

struct Fonts::Finder {
    /// Null if no font has the character.
    const Face* font_for(FcChar32 character) {
        const std::lock_guard lock(mutex_);
        if (!chosen_.contains(character)) chosen_[character] = search(character);
        return chosen_[character];
    }

private:
    using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;

    const Face* search(FcChar32 character) {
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
        const Face* face = file ? load(reinterpret_cast<char*>(file), index & 0xFFFF) : nullptr;
        return face && face->has(character) ? face : nullptr;
    }

    const Face* load(const std::string& file, int index) {
        Face& face = faces_[{file, index}];
        if (!face.bytes.empty()) return face.shaper ? &face : nullptr;
        face.bytes = read_file(file);
        const auto* data = reinterpret_cast<const unsigned char*>(face.bytes.data());
        const int offset = stbtt_GetFontOffsetForIndex(data, index);
        if (offset < 0 || stbtt_InitFont(&face.info, data, offset) == 0) return nullptr;

        const std::shared_ptr<hb_blob_t> blob(
            GLASSNET_HB(hb_blob_create)(face.bytes.data(), static_cast<unsigned>(face.bytes.size()),
                                        HB_MEMORY_MODE_READONLY, nullptr, nullptr),
            GLASSNET_HB(hb_blob_destroy));
        const std::shared_ptr<hb_face_t> tables(GLASSNET_HB(hb_face_create)(blob.get(), index),
                                                GLASSNET_HB(hb_face_destroy));
        face.shaper.reset(GLASSNET_HB(hb_font_create)(tables.get()), GLASSNET_HB(hb_font_destroy));
        return &face;
    }

    std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{GLASSNET_FC(FcInitLoadConfigAndFonts)(),
                                                           GLASSNET_FC(FcConfigDestroy)};
    std::mutex mutex_;
    std::map<FcChar32, const Face*> chosen_;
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
    std::vector<LetterRun> runs;
    hb_unicode_funcs_t* unicode = GLASSNET_HB(hb_unicode_funcs_get_default)();
    for (std::size_t count = 0; !text.empty() && count < most_letters; ++count) {
        FcChar32 code = 0;
        const int length = GLASSNET_FC(FcUtf8ToUcs4)(reinterpret_cast<const FcChar8*>(text.data()),
                                                     &code, static_cast<int>(text.size()));
        if (length <= 0 || code > 0x10FFFF) return std::nullopt;
        text.remove_prefix(length);
        const hb_script_t script = GLASSNET_HB(hb_unicode_script)(unicode, code);
        if (GLASSNET_HB(hb_script_get_horizontal_direction)(script) == HB_DIRECTION_RTL)
            return std::nullopt;

        // An accent stays with its letter. Spaces and digits belong to no script.
        const bool goes_on =
            !runs.empty() && (script == HB_SCRIPT_INHERITED ||
                              ((script == runs.back().script || script == HB_SCRIPT_COMMON) &&
                               runs.back().face->has(code)));
        if (!goes_on) runs.push_back({finder_->font_for(code), script});
        if (!runs.back().face) return std::nullopt;
        runs.back().letters.push_back(code);
    }

    std::vector<PlacedGlyph> glyphs;
    float pen = 0;
    for (const LetterRun& run : runs) {
        if (!set_run(run, size, pen, glyphs)) return std::nullopt;
    }
    const int width = std::clamp(static_cast<int>(std::ceil(pen)), 0, max_width);
    Tensor<std::uint8_t> ink({size * 7 / 4, width});
    for (const PlacedGlyph& glyph : glyphs) stamp_glyph(ink, glyph, size * 5 / 4);
    return ink;
}

}  // namespace glassnet::cli

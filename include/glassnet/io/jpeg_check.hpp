#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <string_view>
#include <vector>

#include "image_header.hpp"

namespace glassnet {

/// Walks a JPEG file from marker to marker without decoding it. stb_image makes up the pixels
/// where data or tables are missing, so such files are refused here first.
class JpegCheck {
public:
    static ImageHeader inspect(std::string_view bytes) {
        JpegCheck file(bytes);
        for (int marker = file.next_marker(); marker != end_of_image; marker = file.next_marker()) {
            if (marker > 1 && !is_restart(marker)) file.read_segment(marker);
        }
        const auto scanned = [](const Channel& channel) { return channel.scanned; };
        if (file.scans_ == 0 ||
            !std::all_of(file.channels_.begin(), file.channels_.end(), scanned)) {
            refuse_damaged("JPEG", "a colour channel has no data");
        }
        if (file.channels_.size() == 4 && !file.adobe_)
            refuse_unsupported("a CMYK JPEG without Adobe's marker");
        return file.header_;
    }

private:
    static constexpr int baseline = 0xC0, progressive = 0xC2, huffman_tables = 0xC4,
                         end_of_image = 0xD9, scan = 0xDA, quantisation_tables = 0xDB,
                         restart_interval = 0xDD, exif = 0xE1, adobe = 0xEE;

    struct Channel {
        char id;
        int across, down;  // its blocks of 8 x 8 in one unit of the picture
        int steps;         // which quantisation table it uses
        bool scanned = false;
    };

    explicit JpegCheck(std::string_view bytes) : bytes_(bytes) {}

    static bool is_restart(int marker) { return 0xD0 <= marker && marker <= 0xD7; }
    static int number(std::string_view body, int at, int count = 1) {
        return static_cast<int>(big_endian(body, at, count));
    }
    static int divide_up(int a, int b) { return (a + b - 1) / b; }

    /// A marker is 0xFF and a code. Within the data, a real 0xFF is followed by 0.
    int next_marker() {
        for (;;) {
            at_ = bytes_.find('\xFF', at_);
            if (at_ == std::string_view::npos) throw Error(cut_off);
            const auto code = static_cast<int>(big_endian(bytes_, ++at_, 1));
            if (code == 0 || code == 0xFF) continue;
            ++at_;
            return code;
        }
    }

    void read_segment(int marker) {
        const std::uint64_t length = big_endian(bytes_, at_, 2);
        if (length < 2) refuse_damaged("JPEG", "a segment has no length");
        const std::string_view body = slice(bytes_, at_ + 2, length - 2);
        at_ += body.size() + 2;
        if (marker == huffman_tables) read_codes(body);
        if (marker == quantisation_tables) read_steps(body);
        if (marker == adobe && body.starts_with("Adobe")) adobe_ = true;
        if (marker == restart_interval) interval_ = number(body, 0, 2);
        if (marker == exif && body.starts_with("Exif") && header_.orientation == 1) {
            header_.orientation = exif_orientation(body);
        }
        if (baseline <= marker && marker <= progressive) read_frame(body);
        if (progressive < marker && marker <= 0xCF && marker != huffman_tables) {
            refuse_unsupported("a lossless or arithmetic-coded JPEG");
        }
        if (marker == scan) read_scan(body);
    }

    /// Each Huffman table is an id, how many codes there are of 1 to 16 bits, and their meanings.
    /// Too many codes would make older versions of stb_image write past their table.
    void read_codes(std::string_view body) {
        while (!body.empty()) {
            std::size_t codes = 0;
            for (const char count : body.substr(1, 16)) codes += static_cast<std::uint8_t>(count);
            if (codes > 256 || 17 + codes > body.size())
                refuse_damaged("JPEG", "a Huffman table is impossible");
            has_codes_.set(number(body, 0));
            body.remove_prefix(17 + codes);
        }
    }

    /// Each quantisation table is an id and 64 steps, of one byte or two.
    void read_steps(std::string_view body) {
        for (int at = 0; at < std::ssize(body); at += number(body, at) < 16 ? 65 : 129) {
            has_steps_.set(number(body, at) % 16);
        }
    }

    void read_frame(std::string_view body) {
        if (!channels_.empty()) refuse_damaged("JPEG", "it has two frames");
        if (number(body, 0) != 8)
            refuse_unsupported("a " + std::to_string(number(body, 0)) + "-bit JPEG");
        if (number(body, 1, 2) == 0) refuse_unsupported("a JPEG that states its height last");
        header_.set_size(number(body, 3, 2), number(body, 1, 2));
        for (int c = 0; c < number(body, 5); ++c) {
            const int sampling = number(body, 7 + 3 * c);
            channels_.push_back(
                {body[6 + 3 * c], sampling / 16, sampling % 16, number(body, 8 + 3 * c)});
            most_across_ = (std::max)(most_across_, sampling / 16);
            most_down_ = (std::max)(most_down_, sampling % 16);
        }
    }

    /// Checks that the scan's data can hold the whole picture.
    void read_scan(std::string_view body) {
        if (has_codes_.none())
            refuse_unsupported("a JPEG without Huffman tables (a raw Motion JPEG frame)");
        if (channels_.empty()) refuse_damaged("JPEG", "it has no frame");
        if (++scans_ > 100) refuse_unsupported("a JPEG of more than 100 scans");
        const int count = number(body, 0);
        const bool first_pass =
            number(body, 1 + 2 * count) == 0 && number(body, 3 + 2 * count) < 16;
        const bool has_detail = number(body, 2 + 2 * count) > 0;  // more than each block's mean
        int width = header_.stored_width, height = header_.stored_height;
        for (Channel& channel : channels_) {
            for (int i = 0; i < count; ++i) {
                if (body[1 + 2 * i] != channel.id) continue;
                const int tables = number(body, 2 + 2 * i);
                if (!has_steps_[channel.steps] || (first_pass && !has_codes_[tables / 16]) ||
                    (has_detail && !has_codes_[16 + tables % 16])) {
                    refuse_damaged("JPEG", "a table is missing");
                }
                channel.scanned = channel.scanned || first_pass;
                if (count > 1) continue;  // alone in a scan, a channel goes block by block
                width = header_.stored_width * channel.across;
                height = header_.stored_height * channel.down;
            }
        }
        const std::int64_t units =
            std::int64_t{divide_up(width, 8 * most_across_)} * divide_up(height, 8 * most_down_);

        const std::size_t start = at_;
        std::int64_t stretches = 1;
        while (is_restart(next_marker())) ++stretches;
        at_ -= 2;
        const auto bits = 8 * static_cast<std::int64_t>(at_ - start);
        if ((first_pass && bits < units) || (interval_ > 0 && stretches * interval_ < units)) {
            refuse_damaged("JPEG", "part of the picture is missing");
        }
    }

    std::string_view bytes_;
    std::size_t at_ = 2;
    ImageHeader header_;
    std::vector<Channel> channels_;
    int most_across_ = 1, most_down_ = 1, interval_ = 0, scans_ = 0;
    std::bitset<256> has_codes_, has_steps_;  // by id
    bool adobe_ = false;
};

}  // namespace glassnet

#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <iomanip>
#include <mutex>
#include <sstream>
#include <system_error>

#include <glassnet/core/error.hpp>

namespace glassnet::cli {
namespace {

std::mutex output_mutex;
std::string status_line;
constexpr const char* erase_line = "\r\033[K";

/// Returns 0, or the number of the error.
int write_above_status(std::FILE* stream, std::string_view text) {
    const std::lock_guard lock(output_mutex);
    if (!status_line.empty()) std::fputs(erase_line, stderr);
    const bool whole = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    const int error = whole && std::fflush(stream) == 0 ? 0 : errno;
    std::fputs(status_line.c_str(), stderr);
    return error;
}

}  // namespace

void print(std::string_view text) {
    if (text.empty()) return;
    if (const int error = write_above_status(stdout, text)) {
        throw Error("cannot write the output: " + std::generic_category().message(error));
    }
}

void warn(std::string_view message) {
    std::string text;
    std::istringstream lines{std::string(message)};
    for (std::string line; std::getline(lines, line);) {
        text += (text.empty() ? "glassnet: " : "  ") + printable(line) + "\n";
    }
    write_above_status(stderr, text);
}

void show_status(std::string_view line) {
    if (isatty(STDERR_FILENO) == 0) return;
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const std::lock_guard lock(output_mutex);
    if (line.empty() && status_line.empty()) return;
    // A line that wrapped could not be erased.
    status_line = printable(line).substr(0, (size.ws_col > 0 ? size.ws_col : 80) - 1);
    std::fputs((erase_line + status_line).c_str(), stderr);
}

int columns_of(std::string_view text) {
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto usual = uselocale(utf8);
    int columns = 0;
    while (!text.empty()) {
        const std::string_view bytes = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
        wchar_t character = L'?';
        std::mbstate_t state{};
        std::mbrtowc(&character, bytes.data(), bytes.size(), &state);
        columns += std::abs(wcwidth(character));  // -1 for one that it does not know
        text.remove_prefix(bytes.size());
    }
    uselocale(usual);
    return columns;
}

std::string padded(const std::string& text, int width) {
    const std::string spaces(std::max(0, std::abs(width) - columns_of(text)), ' ');
    return width < 0 ? spaces + text : text + spaces;
}

std::string decimals(double value, int places) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(places) << value;
    return text.str();
}

std::string with_commas(std::int64_t count) {
    std::string text = std::to_string(count);
    const int first_digit = count < 0 ? 1 : 0;
    for (int at = static_cast<int>(text.size()) - 3; at > first_digit; at -= 3) {
        text.insert(at, 1, ',');
    }
    return text;
}

}  // namespace glassnet::cli

#pragma once

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <initializer_list>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <glassnet/io/file.hpp>

#include "../support/temporary_folder.hpp"

namespace glassnet::test {

/// What a run of the command left behind.
struct Outcome {
    int status;
    std::string out, err;

    /// Standard output, which must be one JSON object a line.
    std::vector<nlohmann::json> json() const {
        std::vector<nlohmann::json> objects;
        std::istringstream lines(out);
        for (std::string line; std::getline(lines, line);) {
            objects.push_back(nlohmann::json::parse(line));
        }
        return objects;
    }
};

inline std::string shell_word(const std::string& word) {
    std::string text = "'";
    for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
    return text + "'";
}

using Environment = std::map<std::string, std::string>;

/// Runs the built command. Unless `environment` says otherwise it has an empty cache, and a mirror
/// that is no address, so that no test reaches the network by accident. `redirection` is shell
/// text, such as "< frames.ppm", and `limit` is what to give `ulimit` first, such as "-f 100".
inline Outcome run_glassnet(const std::vector<std::string>& words, Environment environment = {},
                            const std::string& redirection = "", const std::string& limit = "") {
    const TemporaryFolder folder;
    environment.insert({{"XDG_CACHE_HOME", folder.path.string()},
                        {"GLASSNET_CACHE", ""},
                        {"GLASSNET_MIRROR", "offline"},
                        {"no_proxy", "127.0.0.1"}});
    std::string line = limit.empty() ? "" : "ulimit -c 0; ulimit " + limit + "; ";
    for (const auto& [name, value] : environment) line += name + "=" + shell_word(value) + " ";
    line += shell_word(GLASSNET_COMMAND);
    for (const std::string& word : words) line += " " + shell_word(word);
    line += " </dev/null >" + shell_word(folder / "out") + " 2>" + shell_word(folder / "err");
    const int status = std::system((line + " " + redirection).c_str());
    Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "out"),
                    read_file(folder / "err")};
    // A sanitiser ends the program with 1, as an expected failure does.
    CHECK_MESSAGE(outcome.err.find("Sanitizer") == std::string::npos, outcome.err);
    return outcome;
}

inline void check_words(const std::string& text, std::initializer_list<std::string> words) {
    for (const std::string& word : words) {
        CHECK_MESSAGE(text.find(word) != std::string::npos, "no '", word, "' in: ", text);
    }
}

/// Checks the exit code, and that standard error has all these words in it.
inline void check_failure(const Outcome& outcome, int status,
                          std::initializer_list<std::string> words) {
    CHECK_MESSAGE(outcome.status == status, outcome.err);
    check_words(outcome.err, words);
}

}  // namespace glassnet::test

#include "command.hpp"

#include <algorithm>
#include <new>

#define CXXOPTS_NO_REGEX  // building its expressions would delay every start
#include <cxxopts.hpp>

#include "terminal.hpp"

namespace glassnet::cli {
namespace {

std::string long_name(const Option& option) {
    return option.name.substr(option.name.find(',') + 1);
}

std::string overview(const std::vector<Command>& commands) {
    std::string text =
        "Runs and trains MobileNetV2 on the CPU.\n\n"
        "Usage:\n  glassnet COMMAND [OPTION...]\n\nCommands:\n";
    for (const Command& command : commands) {
        text += "  " + padded(command.name, 10) + command.purpose + "\n";
    }
    return text + "\nExample:\n  " + commands.front().example +
           "\n\n\"glassnet COMMAND --help\" lists a command's options.\n";
}

cxxopts::Options make_parser(const Command& command) {
    cxxopts::Options parser("glassnet " + command.name, command.purpose + ".\n");
    parser.set_width(100);
    parser.custom_help(command.operands + (command.operands.empty() ? "" : " ") + "[OPTION...]");
    for (const Option& option : command.options) {
        if (option.value_name.empty()) {
            parser.add_options()(option.name, option.help);
            continue;
        }
        const auto value = cxxopts::value<std::string>();
        if (!option.fallback.empty()) value->default_value(option.fallback);
        parser.add_options()(option.name, option.help, value, option.value_name);
    }
    parser.add_options()("h,help", "Show this help");
    return parser;
}

void check_operands(const std::string& wanted, const std::vector<std::string>& operands) {
    const bool optional = wanted.empty() || wanted.starts_with('[');
    if (operands.empty() && !optional) throw UsageError("give " + wanted);
    const std::size_t most = wanted.empty() ? 0 : 1;
    if (operands.size() > most && wanted.find("...") == std::string::npos) {
        throw UsageError("\"" + operands[most] + "\" is one argument too many");
    }
}

int run_command(const Command& command, const std::vector<std::string>& words) {
    std::vector<const char*> pointers(words.size());
    std::transform(words.begin(), words.end(), pointers.begin(), [](auto& w) { return w.c_str(); });
    cxxopts::Options parser = make_parser(command);
    cxxopts::ParseResult parsed;
    try {
        parsed = parser.parse(static_cast<int>(pointers.size()), pointers.data());
    } catch (const cxxopts::exceptions::exception& error) {
        throw UsageError(error.what());
    }
    if (parsed.count("help") > 0) {
        print(parser.help() + "\nExample:\n  " + command.example + "\n");
        return 0;
    }

    Arguments arguments;
    arguments.operands = parsed.unmatched();
    check_operands(command.operands, arguments.operands);
    for (const Option& option : command.options) {
        const std::string name = long_name(option);
        if (option.value_name.empty()) {
            if (parsed[name].as<bool>()) arguments.given.insert(name);
        } else if (parsed.count(name) > 0) {
            arguments.given.insert(name);
            arguments.values[name] = parsed[name].as<std::string>();
        } else {
            arguments.values[name] = option.fallback;
        }
    }
    return command.run(arguments);
}

}  // namespace

int run_program(const std::vector<Command>& commands, const std::vector<std::string>& words) {
    std::string help = "glassnet --help";
    try {
        if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
            print(overview(commands));
            return words.empty() ? 2 : 0;
        }
        if (words[0] == "--version") {
            print("glassnet " GLASSNET_VERSION "\n");
            return 0;
        }
        for (const Command& command : commands) {
            if (command.name != words[0]) continue;
            help = "glassnet " + command.name + " --help";
            return run_command(command, words);
        }
        throw UsageError("there is no command \"" + words[0] + "\"");
    } catch (const UsageError& error) {
        warn(error.what() + ("; see \"" + help + "\""));
        return 2;
    } catch (const std::bad_alloc&) {
        warn("out of memory");
    } catch (const std::exception& error) {
        warn(error.what());
    }
    return 1;
}

}  // namespace glassnet::cli

#pragma once

#include <vector>

#include "../frame/command.hpp"

namespace glassnet::cli {

// Each is defined in the file of its name.
Command bench_command();
Command classify_command();
Command convert_command();
Command detect_command();
Command embed_command();
Command evaluate_command();
Command explain_command();
Command export_command();
Command fetch_command();
Command fool_command();
Command summary_command();
Command teach_command();
Command train_command();

/// In the order in which `glassnet --help` lists them.
inline std::vector<Command> all_commands() {
    // clang-format off
    return {
        classify_command(),
        detect_command(),
        embed_command(),
        teach_command(),
        train_command(),
        evaluate_command(),
        explain_command(),
        fool_command(),
        fetch_command(),
        convert_command(),
        export_command(),
        summary_command(),
        bench_command(),
    };
    // clang-format on
}

}  // namespace glassnet::cli

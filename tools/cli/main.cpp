#include "commands/table.hpp"

int main(int argc, char** argv) {
    return glassnet::cli::run_program(glassnet::cli::all_commands(), {argv + 1, argv + argc});
}

#include "run.hpp"

using namespace glassnet;
using test::check_failure;
using test::run_glassnet;

TEST_CASE("the help shows an example, for the program and for each command that it lists") {
    const test::Outcome help = run_glassnet({"--help"});
    CHECK(help.status == 0);
    test::check_words(help.out, {"Example:\n  glassnet classify "});
    std::istringstream lines(help.out.substr(help.out.find("Commands:\n") + 10));
    int commands = 0;
    for (std::string line; std::getline(lines, line) && !line.empty(); ++commands) {
        const std::string name = line.substr(2, line.find(' ', 2) - 2);
        const test::Outcome own = run_glassnet({name, "--help"});
        CHECK(own.status == 0);
        test::check_words(own.out.substr(own.out.find("Example:")), {"glassnet " + name + " "});
    }
    CHECK(commands >= 6);
    CHECK(run_glassnet({"--version"}).out.starts_with("glassnet "));
}

TEST_CASE("a mistake on the command line exits with 2 and says what is wrong") {
    CHECK(run_glassnet({}).status == 2);
    check_failure(run_glassnet({"clasify"}), 2, {"no command \"clasify\"", "glassnet --help"});
    check_failure(run_glassnet({"classify"}), 2, {"give PATH", "glassnet classify --help"});
    check_failure(run_glassnet({"classify", "a.jpg", "--tpo", "3"}), 2, {"tpo"});
    check_failure(run_glassnet({"classify", "a.jpg", "--top"}), 2, {"top"});
    for (const std::string top : {"0", "-1", "2.5", "three", "99999999999"}) {
        check_failure(run_glassnet({"classify", "a.jpg", "--top=" + top}), 2, {"--top", top});
    }
    check_failure(run_glassnet({"embed", "a.jpg", "--threads", "-2"}), 2, {"--threads", "-2"});
    check_failure(run_glassnet({"embed", "a.jpg", "--precision", "int8"}), 2, {"int8", "int16"});
    check_failure(run_glassnet({"embed", "a.jpg", "--precision=int16", "--plain"}), 2, {"--plain"});
    check_failure(run_glassnet({"summary", "a", "b"}), 2, {"\"b\" is one argument too many"});
    check_failure(run_glassnet({"convert", "a"}), 2, {"give --output"});
    check_failure(run_glassnet({"fetch", "resnet"}), 2, {"resnet", "mobilenet_v2"});
}

// The examples for those who put glassnet into a project of their own.
#include <doctest/doctest.h>

#include <chrono>
#include <cstddef>
#include <sstream>
#include <string>

#include "../../examples/support/latest.hpp"
#include "../classifier/models.hpp"
#include "../detect/models.hpp"
#include "../support/program.hpp"

using namespace glassnet;
using namespace glassnet::test;

namespace {

/// The robot, with a shell command for a camera. Its detector always sees a ball, with the centre
/// three eighths of the way across.
Printed robot_seeing(const std::string& camera, const std::string& label) {
    const TemporaryFolder folder;
    save_model(folder / "model", scripted_detector({"cat", "ball"}, 2));
    write_file(folder / "robot",
               camera + " | '" GLASSNET_EXAMPLES_DIR "/00_robot' model 8 4 " + label);
    return run_program("sh", {"robot"}, folder.path);
}

std::string camera_of(int frames) {
    return "head -c " + std::to_string(96 * frames) + " /dev/zero";
}

}  // namespace

TEST_CASE("a model and a photo in memory give timm's answer") {
    const auto weights = timm_file();
    if (!weights) return;
    const TemporaryFolder folder;
    const std::string coffee = source_file("examples/photos/coffee.png");
    save_model(folder / "model", published_model(*weights));
    check_printed(example("00_from_memory", {folder / "model", coffee}), true, {"92.3%  espresso"});
    check_printed(example("00_from_memory", {coffee, coffee}), false, {"picture"});
}

TEST_CASE("a box for one item gives the newest, once, even after it is closed") {
    constexpr std::chrono::milliseconds moment(1);
    Latest<int> latest;
    CHECK(!latest.take(moment));
    for (const int item : {1, 2, 3}) latest.put(item);
    CHECK(latest.take(moment) == 3);
    CHECK(!latest.take(moment));
    latest.put(4);
    latest.close();
    CHECK(!latest.finished());
    CHECK(latest.take(moment) == 4);
    CHECK(latest.finished());
}

TEST_CASE("the robot drops the frames that it has no time for, and acts on the last") {
    const Printed printed = robot_seeing(camera_of(20'000), "ball");
    check_printed(printed, true, {"turn -0.25  frame 20000,", "stop        no more frames"});
    int seen = 0, dropped = 0;
    std::istringstream lines(printed.text);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("turn")) continue;
        ++seen;
        dropped += std::stoi(line.substr(line.rfind(' ')));
    }
    CHECK(seen + dropped == 20'000);
    CHECK(dropped > 0);
}

TEST_CASE("the robot stops without its object or its camera, and refuses an unknown class") {
    check_printed(robot_seeing(camera_of(1), "cat"), true, {"stop        frame 1,"});
    check_printed(robot_seeing(camera_of(1), "dog"), false, {"no class called dog"});
    // This camera sends nothing more until the robot has noticed, or a minute has passed.
    const std::string stalls = "{ " + camera_of(1) +
                               "; for i in $(seq 600); do grep -qs silent log && break; sleep 0.1; "
                               "done; }";
    check_printed(robot_seeing(stalls, "ball | tee log"), true,
                  {"turn -0.25  frame 1,", "stop        the camera is silent"});
}

// Chapter 8's reading of a frame.
#include <glassnet/vision/frame_reading.hpp>

#include "printed.hpp"

using namespace glassnet;
using namespace glassnet::test;

TEST_CASE("a reading is the mean, the population's deviation and the mean saturation") {
    const FrameReading greys = frame_reading(row_of({{10, 10, 10}, {30, 30, 30}}));
    CHECK(greys.mean == 20);
    CHECK(greys.deviation == 10);
    CHECK(frame_reading(row_of({{10, 50, 20}, {9, 3, 1}})).saturation == 24);
    CHECK(frame_reading(row_of(std::vector<Colour>(1000, {174, 40, 36}))).deviation < 1e-4);
}

TEST_CASE("dark, washed out and flat begin at the handbook's limits") {
    CHECK(FrameReading{54.9, 50, 50}.dark());
    CHECK(!FrameReading{55, 50, 50}.dark());
    CHECK(FrameReading{120, 34, 26}.washed_out());
    CHECK(!FrameReading{119.9, 34, 26}.washed_out());
    CHECK(!FrameReading{120, 34.1, 26}.washed_out());
    CHECK(!FrameReading{120, 34, 26.1}.washed_out());
    CHECK(FrameReading{100, 17.9, 50}.flat());
    CHECK(!FrameReading{100, 18, 50}.flat());
}

TEST_CASE("the scene is fit by day, dark at night and washed out in fog") {
    const FrameReading day = frame_reading(street());
    CHECK(!(day.dark() || day.washed_out() || day.flat()));
    CHECK(frame_reading(handbook::at_night(street())).dark());
    CHECK(frame_reading(handbook::in_fog(street())).washed_out());
}

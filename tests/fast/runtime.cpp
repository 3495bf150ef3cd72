#include <atomic>
#include <cfenv>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <iterator>
#include <set>
#include <thread>

#include "sweep.hpp"

using namespace glassnet;

TEST_CASE("the pool runs every task once") {
    fast::ThreadPool pool(4);
    for (int tasks = 0; tasks < 200; ++tasks) {
        std::vector<int> runs(tasks);
        pool.run(tasks, [&](int task, int /*worker*/) { ++runs[task]; });
        CHECK(runs == std::vector<int>(tasks, 1));
    }
}

TEST_CASE("a task's exception reaches the caller, and the pool goes on") {
    fast::ThreadPool pool(3);
    const auto fail = [](int task, int /*worker*/) {
        if (task == 5) throw Error("task 5");
    };
    CHECK_THROWS_WITH_AS(pool.run(9, fail), "task 5", Error);
    std::atomic<int> done = 0;
    pool.run(9, [&](int /*task*/, int /*worker*/) { ++done; });
    CHECK(done == 9);
}

TEST_CASE("impossible thread counts are refused") {
    CHECK_THROWS_AS(fast::Inference({-1}), Error);
    CHECK_THROWS_AS(fast::Inference({100'000}), Error);
}

TEST_CASE("memory that is given back is lent again, and outlives its engine") {
    fast::Map kept;
    {
        const fast::Inference engine({1});
        std::set<float*> places;
        for (int round = 0; round < 50; ++round)
            places.insert(engine.map({300, 300 + round}).data());
        CHECK(places.size() <= 3);
        kept = engine.keep(Tensor<float>({2}, {1, 2}));
    }
    const fast::Map before = kept;
    kept += before;
    CHECK(Tensor<float>(kept).values == std::vector<float>{2, 4});
    CHECK(Tensor<float>(before).values == std::vector<float>{1, 2});
}

#if defined(__x86_64__) || defined(__aarch64__)
TEST_CASE("denormals count as zero in tasks, and the caller's mode comes back") {
    const volatile float tiny = 1e-37F;
    const auto is_flushed = [&] { return tiny / 1000 == 0; };
    fast::ThreadPool pool(2);
    std::atomic<int> flushed = 0;
    std::fesetround(FE_TOWARDZERO);
    pool.run(50, [&](int /*task*/, int /*worker*/) { flushed += is_flushed() ? 1 : 0; });
    CHECK(std::fegetround() == FE_TOWARDZERO);
    std::fesetround(FE_TONEAREST);
    CHECK(flushed == 50);
    CHECK_FALSE(is_flushed());
}
#endif

#ifdef __linux__
TEST_CASE("one thread creates none, and an idle pool uses no CPU") {
    const auto threads = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const fast::Inference many({4});
    many.run(4, 4, [](const fast::Task& /*task*/) {});
    std::this_thread::sleep_for(std::chrono::milliseconds(100));

    const auto before = threads();
    const fast::Inference one({1});
    CHECK(threads() == before);

    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    CHECK(std::clock() - start < CLOCKS_PER_SEC / 100);
}

TEST_CASE("GLASSNET_ISA caps the instruction set") {
    const char* setting = std::getenv("GLASSNET_ISA");
    const std::string before = setting ? setting : "";
    const auto capped = [](const char* cap) {
        setenv("GLASSNET_ISA", cap, 1);
        return fast::best_isa();
    };
    CHECK(capped("portable") == fast::Isa::portable);
    CHECK(capped("AVX2") <= fast::Isa::avx2);
    CHECK(capped("avx512") == fast::supported_isas().back());
    CHECK_THROWS_WITH_AS(capped("sse9"), doctest::Contains("sse9"), Error);
    capped(before.c_str());
}
#endif

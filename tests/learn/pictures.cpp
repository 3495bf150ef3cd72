#include <doctest/doctest.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include <glassnet/learn/data/picture_cache.hpp>
#include <glassnet/learn/prefetch.hpp>
#include <glassnet/vision/augment.hpp>

#include "toy_data.hpp"

using namespace glassnet;

TEST_CASE("prefetching keeps the order, the bound and the errors") {
    for (const int threads : {1, 2, 7}) {
        std::atomic<int> made = 0, elsewhere = 0;
        const std::thread::id caller = std::this_thread::get_id();
        Prefetch<int> squares(100, threads, 8, [&](int i) {
            ++made;
            elsewhere += std::this_thread::get_id() != caller;
            if (i == 5) throw Error("five");
            return i * i;
        });
        for (int i = 0; i < 50; ++i) {  // the rest are never asked for
            CHECK(made <= i + 8);
            if (i == 5) CHECK_THROWS_WITH(squares.next(), "five");
            if (i != 5) CHECK(squares.next() == i * i);
        }
        CHECK((elsewhere > 0) == (threads > 1));
    }
}

TEST_CASE("the cache keeps to its bound, and still never decodes twice") {
    const test::TemporaryFolder folder;
    const Tensor<float> tensor({2, 1000}, std::vector<float>(2000, 0.3F));
    {
        PictureCache cache(10'000, folder / "scratch");
        for (int i = 0; i < 20; ++i) CHECK(cache.keep(test::tinted_picture(0, i)) == i);
        const int key = cache.keep(tensor);
        CHECK(cache.bytes_in_memory() == 2 * 40 * 36 * 3);
        CHECK(cache.bytes_on_disk() == 18 * 40 * 36 * 3 + 8000);
        for (int i = 19; i >= 0; --i) CHECK(cache.image(i, nullptr) == test::tinted_picture(0, i));
        CHECK(cache.tensor(key, nullptr) == tensor);
    }
    CHECK(std::filesystem::is_empty(folder.path));

    PictureCache without_disk(0, folder / "no/such/folder");
    const Image picture = test::tinted_picture(1, 1);
    CHECK(without_disk.image(without_disk.keep(picture), [&] { return Image(picture); }) ==
          picture);
}

TEST_CASE("augmentation keeps red and blue apart, and flips only if it may") {
    Image picture(30, 20);  // dull red on the left, dull blue on the right
    for (int y = 0; y < 20; ++y)
        for (int x = 0; x < 30; ++x)
            for (int c = 0; c < 3; ++c) picture(y, x, c) = c == (x < 15 ? 0 : 2) ? 140 : 110;
    int flipped = 0;
    for (int seed = 0; seed < 200; ++seed) {
        const Image kept = augment(picture, 12, 8, 1.5, {.flip = false}, Random(seed));
        CHECK(kept(4, 0, 0) > kept(4, 0, 2) + 15);
        CHECK(kept(4, 11, 2) > kept(4, 11, 0) + 15);
        CHECK(kept(4, 0, 1) == kept(4, 0, 2));
        const Image either = augment(picture, 12, 8, 1.5, {}, Random(seed));
        CHECK((either == kept || either == mirrored(kept)));
        flipped += either != kept;
    }
    CHECK(flipped > 70);
    CHECK(flipped < 130);
}

TEST_CASE("a random crop lies inside a picture of any shape") {
    Random random(3);
    for (int round = 0; round < 20'000; ++round) {
        const int width = 1 + random.below(round % 2 == 0 ? 4 : 9000),
                  height = 1 + random.below(500);
        const SourceBox box = random_crop(width, height, random.uniform(0.5, 2), {}, random);
        REQUIRE((0 <= box.left && box.left < box.right && box.right <= static_cast<float>(width)));
        REQUIRE((0 <= box.top && box.top < box.bottom && box.bottom <= static_cast<float>(height)));
    }
}

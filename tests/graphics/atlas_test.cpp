#include <algorithm>
#include <pinwheel/reflection/grid.hpp>
#include "graphics/texture_cache.hpp"
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(atlas_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(regions_never_overlap_and_overflow_to_new_pages) {
    pw::Atlas atlas;
    pw::Random random{3};
    std::vector<pw::AtlasRegion> regions;
    const pw::Pixels source{2100, 700};
    for (int i = 0; i < 60; ++i) {
        const pw::AtlasRegion region =
            atlas.add(source, {0, 0, i == 30 ? 2100 : random.integer(1, 700), random.integer(1, 700)});
        const pw::Rect bordered = pw::Rect::around(region.area.centre(), region.area.size() + pw::Vec2{4, 4});
        BOOST_TEST(std::ranges::none_of(regions, [&](const pw::AtlasRegion& other) {
            return other.page == region.page && other.area.overlaps(bordered);
        }));
        BOOST_TEST(!bordered.contains(pw::Atlas::white_texel));
        regions.push_back(region);
    }
    std::vector<pw::Cell> sizes;
    for (const pw::Atlas::Upload& upload : atlas.take_uploads()) {
        if (upload.page_width > 0) {
            sizes.push_back({upload.page_width, upload.page_height});
        }
        BOOST_TEST(upload.x + upload.pixels.width() <= sizes.at(upload.page).x);
        BOOST_TEST(upload.y + upload.pixels.height() <= sizes.at(upload.page).y);
    }
    BOOST_TEST(sizes.size() > 2U);
}

BOOST_AUTO_TEST_CASE(repeatedly_resized_image_does_not_grow_the_atlas_without_bound) {
    std::size_t max_page_count = 0;
    pw::TextureCache texture_cache;
    for (int frame = 0; frame < 30; ++frame) {
        const pw::Pixels wide{2100 + frame, 2, red};  // Each needs a page of its own.
        const pw::Pixels pixels = draw([&](const pw::Paint& paint) {
            paint.canvas.define_image("wide", wide);
            paint.canvas.image({0, 0, 5, 5}, "wide");
            paint.canvas.text({10, 10}, "-", {.size = 8});
        });
        BOOST_TEST((count_pixels(pixels, red) == 25 && count_pixels(pixels, white) == 5));
        texture_cache.evict_if_over_budget();
        texture_cache.define_image("wide", wide);
        texture_cache.get_frame("wide", {}, 0);
        max_page_count = std::max(max_page_count, texture_cache.get_atlas().get_page_count());
    }
    BOOST_TEST(max_page_count < 10U);
}

BOOST_AUTO_TEST_SUITE_END()

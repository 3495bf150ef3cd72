// The matrix product. A tile of the result stays in registers while k runs, so that each number
// loaded from a or b feeds several multiply-adds and the arithmetic units never wait.

// As many rows as there are registers for, beside one row of b and one number of a.
template <class Numbers>
constexpr int tile_height(int vectors) {
    const int fitting = (registers - vectors - 1 - Numbers::spare_registers) / vectors;
    const int enough = registers == 32 ? 8 : 6;
    return fitting < enough ? fitting : enough;
}

// One tile, `rows` high and `vectors` wide, with its corner at (row, column). `io` is for the last
// vector, which may be cut short.
template <class Numbers, int rows, int vectors, class Io>
GLASSNET_INLINE void multiply_tile(const Product& job, int row, int column, const float* b, Io io,
                                   const char* ahead, Index ahead_step) {
    const auto load = [&](const float* from, int v) GLASSNET_INLINE_LAMBDA {
        return v == vectors - 1 ? io.load(from + v * lanes) : Whole::load(from + v * lanes);
    };
    const auto of_columns = [&](const float* list, int v) GLASSNET_INLINE_LAMBDA {
        return list ? load(list + column, v) : splat(0);
    };

    typename Numbers::Sum sum[rows][vectors];
    GLASSNET_UNROLL
    for (int v = 0; v < vectors; ++v) {
        const auto start = Numbers::start(of_columns(job.bias, v));
        GLASSNET_UNROLL
        for (int r = 0; r < rows; ++r) sum[r][v] = start;
    }

    const float* a = job.a + row * job.a_row;
    int k = job.depth;
    do {
        GLASSNET_PREFETCH(ahead);
        typename Numbers::Factor weights[vectors];
        GLASSNET_UNROLL
        for (int v = 0; v + 1 < vectors; ++v) weights[v] = Numbers::load(b + v * lanes, Whole{});
        weights[vectors - 1] = Numbers::load(b + (vectors - 1) * lanes, io);
        GLASSNET_UNROLL
        for (int r = 0; r < rows; ++r) {
            const auto x = Numbers::repeat(a + r * job.a_row);
            GLASSNET_UNROLL
            for (int v = 0; v < vectors; ++v)
                sum[r][v] = Numbers::add_product(x, weights[v], sum[r][v]);
        }
        a += job.a_step, b += job.b_step, ahead += ahead_step;
    } while (--k > 0);

    Vec c[rows][vectors];
    GLASSNET_UNROLL
    for (int v = 0; v < vectors; ++v) {
        const Vec unit = of_columns(job.b_units, v) * splat(job.a_unit),
                  bias = of_columns(job.bias, v);
        GLASSNET_UNROLL
        for (int r = 0; r < rows; ++r) c[r][v] = Numbers::finish(sum[r][v], unit, bias);
    }

    const Index corner = row * job.c_row + column;
    const auto finish = [&](const auto& step) GLASSNET_INLINE_LAMBDA {
        GLASSNET_UNROLL
        for (int r = 0; r < rows; ++r) {
            GLASSNET_UNROLL
            for (int v = 0; v < vectors; ++v) step(c[r][v], corner + r * job.c_row, v);
        }
    };
    if (job.add) {
        finish([&](Vec& x, Index at, int v)
                   GLASSNET_INLINE_LAMBDA { x = x + load(job.add + at, v); });
    }
    if (job.relu6) finish([&](Vec& x, Index, int) GLASSNET_INLINE_LAMBDA { x = relu6(x); });
    finish([&](Vec& x, Index at, int v) GLASSNET_INLINE_LAMBDA {
        if (v == vectors - 1) {
            io.store(job.c + at + v * lanes, x);
        } else {
            Whole::store(job.c + at + v * lanes, x);
        }
    });
}

// All the rows of one panel. A single row is slow, so tiles of two heights share the rows out:
// 49 is 4 * 6 + 5 * 5, and 9 is 6 + 5 with two rows computed twice.
// Each step of each tile also fetches `pace` bytes of what is needed later.
template <class Numbers, int vectors, class Io>
GLASSNET_OUT_OF_LINE void multiply_panel(const Product& shared, int column, const float* b, Io io,
                                         Lookahead& later, Index pace) {
    const Product job = shared;  // a copy, which no store can be suspected of changing
    constexpr int tall = tile_height<Numbers>(vectors);
    const int tiles = (job.rows + tall - 1) / tall;
    const int short_tiles = tiles * tall - job.rows;
    const int tall_tiles = short_tiles <= tiles ? tiles - short_tiles : job.rows / tall;
    const bool may_repeat_rows = job.add != job.c && job.rows >= tall - 1;
    for (int row = 0; row < job.rows;) {
        const char* wanted = later.take(pace * job.depth);
        const char* ahead = wanted ? wanted : reinterpret_cast<const char*>(job.c);
        const Index step = wanted ? pace : 0;
        if (row < tall_tiles * tall) {
            multiply_tile<Numbers, tall, vectors>(job, row, column, b, io, ahead, step);
            row += tall;
        } else if (row + tall - 1 <= job.rows || (may_repeat_rows && row + 1 < job.rows)) {
            if (row + tall - 1 > job.rows) row = job.rows - (tall - 1);
            multiply_tile<Numbers, tall - 1, vectors>(job, row, column, b, io, ahead, step);
            row += tall - 1;
        } else {
            multiply_tile<Numbers, 1, vectors>(job, row++, column, b, io, ahead, step);
        }
    }
}

template <class Numbers>
void multiply(const Product& job) {
    if (job.rows == 0 || job.depth == 0) return;
    const int tall = tile_height<Numbers>(job.panel / lanes);
    const Index panel_steps = Index{(job.rows + tall - 1) / tall} * job.depth;
    const Index steps = panel_steps * ((job.columns + job.panel - 1) / job.panel);

    // Any faster, and the fetches would queue up and hold back the tile's own loads.
    constexpr Index fastest = 40;
    Lookahead& callers = Lookahead::of_this_thread();
    const Index wanted = steps == 0 ? 0 : (callers.bytes_left() + steps - 1) / steps;

    for (int column = 0; column < job.columns; column += job.panel) {
        // If the caller wants nothing, fetch the next panel of packed weights.
        Lookahead weights;
        if (job.b_column > 1 && column + job.panel < job.columns) {
            weights.add(job.b + (column + job.panel) * job.b_column, Index{job.panel} * job.depth);
        }
        Lookahead& later = wanted > 0 ? callers : weights;
        Index pace = wanted > 0 ? wanted : (weights.bytes_left() + panel_steps - 1) / panel_steps;
        if (pace > fastest) pace = fastest;

        const int width = job.columns - column < job.panel ? job.columns - column : job.panel;
        const float* b = job.b + column * job.b_column;
        const auto run = [&](int vectors, auto io) GLASSNET_INLINE_LAMBDA {
            if (vectors == 1) multiply_panel<Numbers, 1>(job, column, b, io, later, pace);
            if (vectors == 2) multiply_panel<Numbers, 2>(job, column, b, io, later, pace);
            if (vectors == 3) multiply_panel<Numbers, 3>(job, column, b, io, later, pace);
        };
        // Every kind of tile costs compile time. With 16 lanes masks are free, so all tiles have
        // one; elsewhere, a ragged edge is a narrow panel of its own.
        if constexpr (lanes == 16) {
            run((width + lanes - 1) / lanes, first_lanes((width - 1) % lanes + 1));
        } else {
            const int whole = width / lanes * lanes;
            run(whole / lanes, Whole{});
            if (whole == width) continue;
            multiply_panel<Numbers, 1>(job, column + whole, b + whole, first_lanes(width - whole),
                                       later, pace);
        }
    }
}

// Matrix products. The recurrence needs its weights laid out once and reused at every step, on rows that are
// scattered in memory; no library call offers that.
#pragma once
#include <cstring>
#include <vector>

#include "parallel.h"

// A tile of the result is held in registers: TILE_ROWS rows of VECTORS vectors.
#if defined(__AVX512F__)
constexpr int LANES = 16, VECTORS = 4;
#elif defined(__AVX__)
constexpr int LANES = 8, VECTORS = 2;
#elif defined(__aarch64__)
constexpr int LANES = 4, VECTORS = 4;
#else
constexpr int LANES = 4, VECTORS = 2;
#endif
constexpr int TILE_ROWS = 6, PANEL = LANES * VECTORS;
typedef float Vector __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
struct alignas(64) PanelRow { float values[PANEL]; };

// A matrix or its transpose.
struct View {
  const float* data;
  Index rowStep, columnStep;
  const float* at(Index row, Index column) const { return data + row * rowStep + column * columnStep; }
  View from(Index row, Index column) const { return {at(row, column), rowStep, columnStep}; }
};

// Copies up to SIZE numbers. A whole lot, which is the usual case, needs no call.
template <int SIZE>
inline void copyUpTo(const float* from, Index count, float* to) {
  if (count < SIZE) return void(std::copy_n(from, count, to));
#pragma GCC unroll 16
  for (int j = 0; j < SIZE; j += LANES) *reinterpret_cast<Vector*>(to + j) = *reinterpret_cast<const Vector*>(from + j);
}

// Transposes four rows of four numbers.
inline void transposeSquare(const float* from, Index fromStep, float* to, Index toStep) {
  typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));
  const auto row = [=](int i) { return *reinterpret_cast<const Four*>(from + i * fromStep); };
  const Four a = row(0), b = row(1), c = row(2), d = row(3);
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) *reinterpret_cast<Four*>(to + i * toStep) = Four{a[i], b[i], c[i], d[i]};
}

// c[i] = start[i] + a[i] · b, over one panel's columns. With no `start`, nothing is added.
template <int ROWS>
inline void multiplyTile(const float* const* a, Index step, const PanelRow* b, Index depth, const float* const* start,
                         float* const* c, Index column, Index width) {
  Vector sums[ROWS][VECTORS] = {};
  // The result's rows are far apart, and arrive while the sums are made.
#pragma GCC unroll 6
  for (int i = 0; i < ROWS; i++) {
    for (int j = 0; j < PANEL + 16; j += 16) __builtin_prefetch(c[i] + column + std::min(j, PANEL - 1), 1);
  }
#pragma GCC unroll 4
  for (Index k = 0; k < depth; k++) {
    const Vector* row = reinterpret_cast<const Vector*>(b[k].values);
#pragma GCC unroll 6
    for (int i = 0; i < ROWS; i++) {
#pragma GCC unroll 4
      for (int v = 0; v < VECTORS; v++) sums[i][v] += a[i][k * step] * row[v];
    }
  }
  PanelRow edges[ROWS];
#pragma GCC unroll 6
  for (int i = 0; i < ROWS; i++) {
    const bool isWhole = width == PANEL;
    Vector* out = reinterpret_cast<Vector*>(isWhole ? c[i] + column : edges[i].values);
#pragma GCC unroll 4
    for (int v = 0; v < VECTORS; v++) {
      out[v] = isWhole && start ? reinterpret_cast<const Vector*>(start[i] + column)[v] + sums[i][v] : sums[i][v];
    }
  }
  for (int i = 0; width < PANEL && i < ROWS; i++) {
    for (Index j = 0; j < width; j++) c[i][column + j] = (start ? start[i][column + j] : 0) + edges[i].values[j];
  }
}

// The right-hand side of a product, cut into panels of PANEL columns that are each contiguous.
class Panels {
 public:
  // One for each thread, so that its memory is reused. Inlined, every use of it would look the thread up again.
  [[gnu::noinline]] static Panels& ofThisThread() {
    static thread_local Panels panels;
    return panels;
  }

  void pack(View b, Index newDepth, Index newWidth) {
    depth = newDepth, width = newWidth;
    const size_t needed = depth * ceilDiv(width, PANEL);
    if (rows.size() < needed) rows.resize(needed);
    if (width % PANEL) std::fill_n(rows.begin() + width / PANEL * depth, depth, PanelRow{});
    // Either way, b is read in the order in which it is stored.
    if (b.columnStep == 1) {
      for (Index first = 0; first < depth; first += 8) {
        for (Index j = 0; j < width; j += PANEL) {
          for (Index k = first; k < std::min(depth, first + 8); k++) copyUpTo<PANEL>(b.at(k, j), width - j, at(k, j));
        }
      }
      return;
    }
    for (Index j = 0; j < width; j += 4) {
      Index k = 0;
      for (; j + 4 <= width && k + 4 <= depth; k += 4) transposeSquare(b.at(k, j), b.columnStep, at(k, j), PANEL);
      for (; k < depth; k++) {
        for (Index i = j; i < std::min(width, j + 4); i++) *at(k, i) = *b.at(k, i);
      }
    }
  }

  // c[i] = start[i] + a[i] · this, for `count` rows whose numbers are `step` apart. `start` may be null, or c.
  void multiply(const float* const* a, Index step, const float* const* start, float* const* c, Index count) const {
    static constexpr decltype(&multiplyTile<1>) tiles[] = {multiplyTile<1>, multiplyTile<2>, multiplyTile<3>,
                                                           multiplyTile<4>, multiplyTile<5>, multiplyTile<6>};
    for (Index column = 0; column < width; column += PANEL) {
      for (Index i = 0; i < count; i += TILE_ROWS) {
        tiles[std::min<Index>(TILE_ROWS, count - i) - 1](a + i, step, rows.data() + column / PANEL * depth, depth,
                                                        start ? start + i : nullptr, c + i, column,
                                                        std::min<Index>(PANEL, width - column));
      }
    }
  }

 private:
  float* at(Index k, Index column) { return rows[column / PANEL * depth + k].values + column % PANEL; }

  std::vector<PanelRow> rows;
  Index depth = 0, width = 0;
};

// c = a · b + bias, where a is rows x depth, b is depth x columns, and bias may be null.
inline void gemm(View a, View b, const float* bias, float* c, Index rows, Index depth, Index columns) {
  // A block of b stays in the second-level cache while all the rows of a pass by, a strip at a time.
  constexpr Index BLOCK_DEPTH = 256, BLOCK_COLUMNS = 256, STRIP = 8 * TILE_ROWS;
  if (rows == 0 || columns == 0) return;
  const Index across = ceilDiv(columns, BLOCK_COLUMNS);
  const bool even = across % pool->threads == 0 || across > 4 * pool->threads;
  const Index height = STRIP * ceilDiv(rows, STRIP * (even ? 1 : pool->threads));
  pool->run(across * ceilDiv(rows, height), [&](Index task) {
    Panels& panels = Panels::ofThisThread();
    alignas(64) float strip[BLOCK_DEPTH * STRIP];
    const Index column = task % across * BLOCK_COLUMNS, width = std::min(BLOCK_COLUMNS, columns - column);
    const Index top = task / across * height, bottom = std::min(rows, top + height);
    for (Index k = 0; k == 0 || k < depth; k += BLOCK_DEPTH) {
      const Index deep = std::min(BLOCK_DEPTH, depth - k);
      panels.pack(b.from(k, column), deep, width);
      for (Index row = top; row < bottom; row += STRIP) {
        const Index count = std::min(STRIP, bottom - row);
        const bool transposed = a.columnStep != 1;
        if (transposed) {
          for (Index j = 0; j < deep; j++) {
            copyUpTo<STRIP>(a.at(row, k + j), count, strip + j * STRIP);
            // The processor can't foresee reads that jump from row to row, so the next strip is asked for now.
            for (Index i = STRIP; i < 2 * STRIP; i += 16) __builtin_prefetch(a.at(row + i + 15, k + j), 0, 2);
          }
        }
        const float *from[STRIP], *start[STRIP];
        float* to[STRIP];
        for (Index i = 0; i < count; i++) {
          from[i] = transposed ? strip + i : a.at(row + i, k);
          to[i] = c + (row + i) * columns + column;
          start[i] = bias && k == 0 ? bias + column : to[i];
        }
        panels.multiply(from, transposed ? STRIP : 1, bias || k > 0 ? start : nullptr, to, count);
      }
    }
  });
}

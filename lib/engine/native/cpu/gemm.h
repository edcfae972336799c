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

template <int ROWS>
inline void multiplyTile(const float* const* a, Index step, const PanelRow* b, Index depth, float* const* c,
                         Index column, Index width, bool add) {
  Vector sums[ROWS][VECTORS] = {};
  for (Index k = 0; k < depth; k++) {
    const Vector* row = reinterpret_cast<const Vector*>(b[k].values);
#pragma GCC unroll 6
    for (int i = 0; i < ROWS; i++) {
#pragma GCC unroll 4
      for (int v = 0; v < VECTORS; v++) sums[i][v] += a[i][k * step] * row[v];
    }
  }
#pragma GCC unroll 6
  for (int i = 0; i < ROWS; i++) {
    PanelRow edge;
    float* out = width == PANEL ? c[i] + column : edge.values;
    if (width < PANEL && add) std::fill(std::copy_n(c[i] + column, width, out), out + PANEL, 0.f);
    Vector* vectors = reinterpret_cast<Vector*>(out);
#pragma GCC unroll 4
    for (int v = 0; v < VECTORS; v++) vectors[v] = add ? vectors[v] + sums[i][v] : sums[i][v];
    if (width < PANEL) std::copy_n(out, width, c[i] + column);
  }
}

// The right-hand side of a product, cut into panels of PANEL columns that are each contiguous.
class Panels {
 public:
  void pack(View b, Index newDepth, Index newWidth) {
    depth = newDepth, width = newWidth;
    const size_t needed = depth * ceilDiv(width, PANEL);
    if (rows.size() < needed) rows.resize(needed);
    for (Index column = 0; column < width; column += PANEL) {
      PanelRow* panel = &rows[column / PANEL * depth];
      const Index count = std::min<Index>(PANEL, width - column);
      if (count < PANEL) std::fill_n(panel, depth, PanelRow{});
      if (b.columnStep == 1) {
        for (Index k = 0; k < depth; k++) std::copy_n(b.at(k, column), count, panel[k].values);
        continue;
      }
      for (Index first = 0; first < depth; first += 16) {
        for (Index j = 0; j < count; j++) {
          for (Index k = first; k < std::min(depth, first + 16); k++) panel[k].values[j] = *b.at(k, column + j);
        }
      }
    }
  }

  // c[i] = a[i] · this, or c[i] += with `add`, for `count` rows whose numbers are `step` apart.
  void multiply(const float* const* a, Index step, float* const* c, Index count, bool add) const {
    static constexpr decltype(&multiplyTile<1>) tiles[] = {multiplyTile<1>, multiplyTile<2>, multiplyTile<3>,
                                                           multiplyTile<4>, multiplyTile<5>, multiplyTile<6>};
    for (Index column = 0; column < width; column += PANEL) {
      for (Index i = 0; i < count; i += TILE_ROWS) {
        tiles[std::min<Index>(TILE_ROWS, count - i) - 1](a + i, step, &rows[column / PANEL * depth], depth, c + i,
                                                        column, std::min<Index>(PANEL, width - column), add);
      }
    }
  }

 private:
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
    static thread_local Panels panels;
    static thread_local float strip[BLOCK_DEPTH * STRIP];
    const Index column = task % across * BLOCK_COLUMNS, width = std::min(BLOCK_COLUMNS, columns - column);
    const Index top = task / across * height, bottom = std::min(rows, top + height);
    for (Index k = 0; k == 0 || k < depth; k += BLOCK_DEPTH) {
      const Index deep = std::min(BLOCK_DEPTH, depth - k);
      panels.pack(b.from(k, column), deep, width);
      for (Index row = top; row < bottom; row += STRIP) {
        const Index count = std::min(STRIP, bottom - row);
        const bool transposed = a.columnStep != 1;
        if (transposed) {
          for (Index j = 0; j < deep; j++) std::copy_n(a.at(row, k + j), count, strip + j * STRIP);
        }
        const float* from[STRIP];
        float* to[STRIP];
        for (Index i = 0; i < count; i++) {
          from[i] = transposed ? strip + i : a.at(row + i, k);
          to[i] = c + (row + i) * columns + column;
          if (bias && k == 0) std::copy_n(bias + column, width, to[i]);
        }
        panels.multiply(from, transposed ? STRIP : 1, to, count, bias || k > 0);
      }
    }
  });
}

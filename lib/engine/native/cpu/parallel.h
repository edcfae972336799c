// A small thread pool. Work is split so that no result depends on the number of threads.
#pragma once
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#if defined(__SSE__)
#include <xmmintrin.h>
#endif

using Index = int64_t;

// Treats denormal numbers as zero while it lives: saturated gates make many, and they are slow.
struct FlushDenormals {
#if defined(__SSE__)
  const unsigned before = _mm_getcsr();
  FlushDenormals() { _mm_setcsr(before | 0x8040); }
  ~FlushDenormals() { _mm_setcsr(before); }
#endif
};

class Pool {
 public:
  explicit Pool(int threads) : threads(threads) {
    for (int i = 1; i < threads; i++) std::thread([this] { serve(); }).detach();
  }

  // Calls work(0) to work(count - 1). The caller works too, so a busy machine costs little.
  void run(Index count, const std::function<void(Index)>& work) {
    if (threads == 1 || count == 1 || nested) {
      for (Index i = 0; i < count; i++) work(i);
      return;
    }
    std::unique_lock lock(mutex);
    task = &work, next = 0, total = count, unfinished = count;
    wake.notify_all();
    drain(lock);
    finished.wait(lock, [this] { return unfinished == 0; });
  }

  const int threads;

 private:
  void drain(std::unique_lock<std::mutex>& lock) {
    while (next < total) {
      const Index mine = next++;
      lock.unlock();
      nested = true;
      (*task)(mine);
      nested = false;
      lock.lock();
      if (--unfinished == 0) finished.notify_one();
    }
  }

  void serve() {
    FlushDenormals flush;
    std::unique_lock lock(mutex);
    for (;;) {
      wake.wait(lock, [this] { return next < total; });
      drain(lock);
    }
  }

  static inline thread_local bool nested = false;
  std::mutex mutex;
  std::condition_variable wake, finished;
  const std::function<void(Index)>* task = nullptr;
  Index next = 0, total = 0, unfinished = 0;
};

inline Pool* pool = nullptr;

inline Index ceilDiv(Index a, Index b) { return (a + b - 1) / b; }

// Calls work(first, end) over the rows of a matrix, in pieces large enough to be worth a thread.
template <class Work>
void forRows(Index rows, Index width, Work work) {
  const Index piece = std::max<Index>(1, (1 << 17) / std::max<Index>(1, width));
  pool->run(ceilDiv(rows, piece), [&](Index i) { work(i * piece, std::min(rows, (i + 1) * piece)); });
}

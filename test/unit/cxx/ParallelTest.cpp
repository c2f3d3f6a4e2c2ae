#include "checks/core/Parallel.h"
#include "checks/cxx/Lazy.h"
#include <future>
#include <gtest/gtest.h>

namespace cudamigrate::cxx {
namespace {

TEST(Parallel, VisitsEachNumberOnce) {
  for (size_t Count : {0, 1, 2, 1000}) {
    std::vector<unsigned> Visits(Count);
    forEachIndex(Count, [&](size_t I) { ++Visits[I]; });
    EXPECT_EQ(Visits, std::vector<unsigned>(Count, 1));
  }
}

TEST(Parallel, EndsWhileOtherThreadsWaitForItsCaller) {
  Lazy<size_t> Sum;
  std::atomic<size_t> Total = 0;
  forEachIndex(64, [&](size_t) {
    Total += Sum.get([] {
      std::atomic<size_t> Own = 0;
      forEachIndex(100, [&](size_t I) { Own += I; });
      return Own.load();
    });
  });
  EXPECT_EQ(Total, 64U * 4950);
}

TEST(Parallel, DoesWorkInTheBackground) {
  std::promise<int> Answer;
  std::future<int> Awaited = Answer.get_future();
  inBackground([Answer = std::move(Answer)]() mutable { Answer.set_value(7); });
  EXPECT_EQ(Awaited.get(), 7);
}

} // namespace
} // namespace cudamigrate::cxx

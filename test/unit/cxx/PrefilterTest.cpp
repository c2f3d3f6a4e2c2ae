#include "checks/core/TextSearch.h"
#include "test/unit/cxx/Snippet.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace cudamigrate::cxx {
namespace {

TEST(Prefilter, FindsWordsAcrossBlocks) {
  for (size_t Margin = 55; Margin < 130; ++Margin) {
    std::string Text =
        std::string(Margin, ' ') + "a_Z9+\xE9x " + std::string(64, 'y');
    std::vector<StringRef> Words;
    forEachWord(Text, [&](StringRef Word) { Words.push_back(Word); });
    EXPECT_EQ(llvm::join(Words, " "), "a_Z9 x " + std::string(64, 'y'))
        << Margin;
  }
}

TEST(Prefilter, FindsTextAsStringRefDoes) {
  std::mt19937 Random(1);
  auto Letters = [&](size_t Most) {
    std::string Made(Random() % Most, 'a');
    for (char &Each : Made)
      Each = "ab\xE9"[Random() % 3];
    return Made;
  };
  for (unsigned Round = 0; Round < 5000; ++Round) {
    std::string Text = Letters(90), Part = Letters(7);
    size_t From = Random() % (Text.size() + 2);
    ASSERT_EQ(findText(Text, Part, From), StringRef(Text).find(Part, From))
        << Text << ' ' << Part << ' ' << From;
  }
}

TEST(Prefilter, FindsAnyOfMoreTextsThanAWordHasBits) {
  std::vector<std::string> Names;
  for (unsigned Number = 100; Number < 300; ++Number)
    Names.push_back("a" + std::to_string(Number) + "z");
  AnyText Any({Names.begin(), Names.end()});
  for (const std::string &Name : Names) {
    EXPECT_TRUE(Any.occursIn("-l" + StringRef(Name).upper())) << Name;
    EXPECT_FALSE(Any.occursIn(StringRef(Name).drop_back())) << Name;
  }
  EXPECT_FALSE(Any.occursIn("a100z", [](size_t At) { return At > 0; }));
}

TEST(Prefilter, KeepsOnlyWhatMayMatter) {
  // clang-format off
  expectEach<bool>({
    {"cudaThreadExit();", true},
    {"cudaFree(p);", false},
    {"cub /* a */ ::Max m;", true},
    {"Max m;", false},
    {"saturate // a\n(x);", true},
    {"// saturate the bus", false},
    {"JOIN(cuda, Name)", true},
    {"f(cudaError, x)", false},
    {"#include <texture_fetch_functions.h>", true},
  }, [](const Snippet &S) {
    StringRef Path = S.unit().file().path();
    return S.unit().index().indirections(Path).mayUseChangedNames(Path);
  });
  // clang-format on
}

} // namespace
} // namespace cudamigrate::cxx

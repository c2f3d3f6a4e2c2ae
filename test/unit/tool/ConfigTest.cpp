#include "checks/core/IgnoreRules.h"
#include "tool/config/CompileCommands.h"
#include "tool/config/CompilerFlags.h"
#include "tool/config/ConfigFile.h"
#include "tool/config/Releases.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace cudamigrate::config {
namespace {

constexpr Release Measured[] = {{11, 8}, {12, 0}, {12, 2},
                                {12, 9}, {13, 0}, {13, 2}};

TEST(IgnoreRules, MatchAsGitDoes) {
  struct {
    const char *Patterns, *Path;
    bool Covered;
  } Cases[] = {
      {"*.cu", "a/b.cu", true},
      {"*.cu", "a/b.cuh", false},
      {"/b.cu", "a/b.cu", false},
      {"a/*.cu", "a/b.cu", true},
      {"a/*.cu", "a/b/c.cu", false},
      {"a/*.cu", "x/a/b.cu", false},
      {"build/", "x/build/a.cu", true},
      {"build/", "x/build", false},
      {"**/gen", "gen/a.cu", true},
      {"**/a/b", "a/a/b", true},
      {"a/**/z.cu", "a/z.cu", true},
      {"a/**/z.cu", "a/b/c/z.cu", true},
      {"a/**", "a/b/c", true},
      {"a/**", "a", false},
      {"a**b", "a/b", false},
      {"*.cu\n!keep.cu", "keep.cu", false},
      {"!keep.cu\n*.cu", "keep.cu", true},
      {"a/\n!a/keep.cu", "a/keep.cu", true},
      {"a/*\n!a/keep.cu", "a/keep.cu", false},
      {"[Bb]uild", "Build/a", true},
      {"[!a]?.c", "ab.c", false},
      {"#a", "#a", false},
      {"\\#a", "#a", true},
      {"\\!a", "!a", true},
      {"a  ", "a", true},
      {"a\\ ", "a ", true},
      {"{a,b}", "a", false},
      {"\xEF\xBB\xBF"
       "a\r\nb\r\n",
       "a", true},
      {"[\nb", "b", true},
  };
  for (const auto &Case : Cases) {
    IgnoreRules Rules;
    Rules.addLines(Case.Patterns);
    EXPECT_EQ(Rules.covers(Case.Path), Case.Covered)
        << Case.Patterns << " on " << Case.Path;
  }
}

TEST(CheckList, GlobsHaveOnlyStars) {
  for (const char *Glob :
       {"*", "api-*", "*-removed", "a*-*d", "**", "api-removed*"})
    EXPECT_TRUE(matchesGlob(Glob, "api-removed")) << Glob;
  for (const char *Glob : {"", "api", "api-remove?", "api-*-removed", "*d*a*"})
    EXPECT_FALSE(matchesGlob(Glob, "api-removed")) << Glob;
}

std::string shown(Expected<Release> Parsed) {
  std::optional<Release> Value = llvm::expectedToOptional(std::move(Parsed));
  return Value ? Value->str() : "refused";
}

TEST(Releases, Spellings) {
  struct {
    const char *Text, *To, *From;
  } Cases[] = {
      {"13", "13.2", "13.0"},         {"12", "12.9", "12.0"},
      {"11", "11.8", "11.0"},         {"12.3", "12.3", "12.3"},
      {"13.0.1", "13.0", "13.0"},     {"13.10", "13.10", "13.10"},
      {"11.4", "refused", "11.4"},    {"12.10", "refused", "refused"},
      {"14", "refused", "refused"},   {"10.2", "refused", "refused"},
      {"13.x", "refused", "refused"}, {"13.100", "refused", "refused"},
  };
  for (const auto &Case : Cases) {
    EXPECT_EQ(shown(parseTo(Case.Text, Measured)), Case.To) << Case.Text;
    EXPECT_EQ(shown(parseFrom(Case.Text, Measured)), Case.From) << Case.Text;
  }
  EXPECT_EQ(defaultFrom({13, 2}, Measured).str(), "12.0");
  EXPECT_EQ(defaultFrom({12, 9}, Measured).str(), "11.8");
  EXPECT_EQ(defaultFrom({11, 8}, Measured).str(), "11.8");
}

TEST(ConfigFile, ErrorsNameTheirPlace) {
  struct {
    std::string Text;
    const char *Start;
  } Cases[] = {
      {"", "accepted"},
      {"# caf\xE9\nto: 13\n", "accepted"},
      {"\xEF\xBB\xBFto: 13\r\nfrom: 12\r\n", "accepted"},
      {"---\nexclude:\nchecks: >\n  api-*,\n  -api-removed\n", "accepted"},
      {"to: 13\nform: 12\n", "2:1: unknown key 'form'; did you mean 'from'?"},
      {"to\xC2\xA0: 13\n",
       "1:1: unknown key 'to\xC2\xA0'; replace its no-break"},
      {"to: 13\nto: 12\n", "2:1: 'to' is set twice"},
      {"to:\n", "1:1: 'to' needs a release"},
      {"to: [13]\n", "1:1: 'to' takes one release"},
      {"checks:\n  - api-remvoed\n", "2:5: unknown check 'api-remvoed'; did"},
      {"exclude:\n  - *.cu\n", "1:1: in 'exclude', put quotes"},
      {"exclude: ['[']\n", "1:11: bad pattern '['"},
      {"- to\n", "1:1: expected lines of the form"},
      {"to: '13\n", "1:8: not valid YAML"},
      {"defines: " + std::string(100000, '['), "1:1: 'defines' takes a string"},
  };
  Vocabulary Known{Measured, {"api-deprecated", "api-removed"}};
  for (const auto &Case : Cases) {
    Expected<Settings> Parsed = parseConfigFile(Case.Text, "/p", Known);
    std::string Outcome =
        Parsed ? "accepted" : llvm::toString(Parsed.takeError());
    EXPECT_TRUE(Outcome.starts_with(Case.Start))
        << Outcome << " for " << Case.Start;
  }
}

TEST(CompileFlags, OfNvccAndOfHostCompilers) {
  struct {
    const char *Command, *Summary;
  } Cases[] = {
      {"nvcc -isystem=/s -I a -I/b,/c -x cu -c k.cu",
       "I:/p/a /b /c /s D: U: cuda"},
      {"nvcc -DA,B=2 --define-macro=C -DF(x,y)=x", "I: D:A B=2 C F(x,y)=x U:"},
      {"nvcc -Xcompiler=-fPIC,-DHOST -Xcompiler -Wall", "I: D:HOST U:"},
      {"g++ -DLIST=1,2 -isystem /s -x c++", "I:/s D:LIST=1,2 U:"},
      {"g++ nvcc.cpp -DLIST=1,2", "I: D:LIST=1,2 U:"},
      {"g++ -I/nvcc -DLIST=1,2", "I:/nvcc D:LIST=1,2 U:"},
      {"g++ -DA -UA -UB -DB=1 -I", "I: D:B=1 U:A"},
  };
  for (const auto &Case : Cases) {
    std::vector<std::string> Words;
    for (StringRef Word : llvm::split(Case.Command, ' '))
      Words.push_back(Word.str());
    CompileFlags Flags = llvm::cantFail(parseCompileFlags(Words, "/p"));
    EXPECT_EQ("I:" + llvm::join(Flags.IncludeDirectories, " ") +
                  " D:" + llvm::join(Flags.Defines, " ") +
                  " U:" + llvm::join(Flags.Undefines, " ") +
                  (Flags.ForcedLanguage == Language::Cuda ? " cuda" : ""),
              Case.Summary);
  }
}

} // namespace
} // namespace cudamigrate::config

#include "checks/cxx/pp/IncludeResolver.h"
#include "test/unit/cxx/Snippet.h"

namespace cudamigrate::cxx {
namespace {

TEST(Includes, Resolves) {
  Workspace Files;
  Project Tree{"/nonexistent", {}};
  for (StringRef Path : {"a/util.h", "b/util.h", "b/x/main.cu", "inc/lib/api.h",
                         "stub/cub/cub.cuh", "stub/cuda.h", "stub/math.h"})
    Tree.Files.push_back({("/nonexistent/" + Path).str(), languageOf(Path)});
  Tree.OtherFiles = {"/nonexistent/gen/ops.def", "/nonexistent/tools/random"};
  IncludeResolver Resolver(Files, Tree, {13, 0});

  struct Row {
    StringRef Spelled, Directory, Expected;
  };
  // clang-format off
  const Row Rows[] = {
    {"\"util.h\"", "", "b/util.h"},
    {"\"util.h\"", "a", "a/util.h"},
    {"\"../../a/util.h\"", "", "a/util.h"},
    {"<lib/api.h>", "", "inc/lib/api.h"},
    {"\"LIB\\Api.h\"", "", "inc/lib/api.h"},
    {"<b/api.h>", "", ""},
    {"<cuda.h>", "", ""},
    {"<math.h>", "", ""},
    {"<cub/cub.cuh>", "", "stub/cub/cub.cuh"},
    {"\"ops.def\"", "", "gen/ops.def"},
    {"\"random\"", "", ""},
    {"<random>", "tools", "tools/random"},
  };
  // clang-format on
  for (auto [Spelled, Directory, Expected] : Rows) {
    std::vector<std::string> Directories(!Directory.empty(),
                                         ("/nonexistent/" + Directory).str());
    StringRef Found = Resolver.resolve("/nonexistent/b/x/main.cu",
                                       Spelled.drop_front().drop_back(),
                                       Spelled.starts_with("<"), Directories);
    Found.consume_front("/nonexistent/");
    EXPECT_EQ(Found.str(), Expected.str()) << Spelled.str();
  }
}

TEST(Includes, Includers) {
  // clang-format off
  expectEach<size_t>({
    {"#include \"own.h\"", 1},
    {"#if 0\n# include /* ours */ <own.h>\n#endif", 1},
    {"// #include \"own.h\"", 0},
    {"// #include \"own.h\"\n#include \"known.h\"", 0},
    {"#include \"own.h\"\n#include \"own.h\"", 1},
    {"/*\n#include \"own.h\"\n*/", 0},
  }, [](const Snippet &S) {
    return S.unit().index().includers("/nonexistent/own.h").size();
  });
  // clang-format on
}

} // namespace
} // namespace cudamigrate::cxx

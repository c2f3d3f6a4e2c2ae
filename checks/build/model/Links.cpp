#include "checks/build/model/Links.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/TextSearch.h"
#include "checks/core/WholeNames.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

LinkForm linkFormOf(StringRef Library, const Command &In, const Word &Each) {
  StringRef Text = Each.Text;
  if (!containsText(Text, Library))
    return LinkForm::None;
  size_t At = Text.rfind(Library);
  bool IsListed = Each.Holds == catalog::Content::Libraries;
  StringRef Before = Text.take_front(At);
  StringRef After = Text.substr(At + Library.size());
  if (After.empty() &&
      (Before == "-l" || Before.ends_with(",-l") || Before == "--library=" ||
       (Before.contains("rustc-link-lib=") && Before.ends_with("="))))
    return LinkForm::Flag;
  if (After.empty() && Before == "CUDA::" && IsListed)
    return LinkForm::Target;
  if (Before == "${CUDA_" && After == "_LIBRARY}" && IsListed)
    return LinkForm::FindVariable;
  if (isOneOf(Before, {"", "lib"}) &&
      isOneOf(After, {"", ".so", ".a", "64_1"}) &&
      catalog::ruleLists("library-search",
                         StringRef(In.Name).substr(In.Name.rfind('.') + 1)))
    return LinkForm::Search;
  if (Text == Library && In.Name == "dependency" && Each.Key == "modules")
    return LinkForm::Module;
  if (Text == Library) {
    bool FollowsFlag =
        &Each != In.Words.data() && std::prev(&Each)->Text == "-l";
    return FollowsFlag || IsListed ? LinkForm::Bare : LinkForm::None;
  }
  bool IsLinked = IsListed || In.presumedProgram() != Tool::Unknown;
  bool IsFile =
      (endsInName(Before, "lib") && isOneOf(After, {".so", ".a", ".lib"})) ||
      (endsBeforeName(Before) && isOneOf(After, {".lib", "64_1.lib"}));
  return IsLinked && IsFile ? LinkForm::File : LinkForm::None;
}

bool isRequiredSearch(const Command &Search) {
  return llvm::any_of(Search.Words,
                      [](const Word &Each) { return Each.Text == "REQUIRED"; });
}

/// Whether \p File has an `if` that \p Fits, with a text in its condition that
/// \p IsAsked.
static bool hasCondition(const SourceFile &File, const BuildModel &Model,
                         function_ref<bool(StringRef)> IsAsked,
                         function_ref<bool(const Node &)> Fits) {
  bool Found = false;
  if (const Program *Read = Model.readingOf(File).Read)
    walk(Read->Body, [&](const Node &Code) {
      if (Found || Code.Does != Op::If)
        return;
      walk(Code.Args[0],
           [&](const Node &Each) { Found |= IsAsked(Each.spelling()); });
      Found = Found && Fits(Code);
    });
  return Found;
}

bool isOnlyLinked(const Command &Search, const BuildModel &Model) {
  std::string Result = "${" + Search.Words[0].Text + "}";
  bool IsLinked = false, HasOtherUse = false;
  Model.forEachLiveWord([&](const Command &In, const Word &Each) {
    if (In.Root == Search.Root && StringRef(Each.Text).contains(Result))
      (Each.Text == Result &&
               isOneOf(Each.Key, {"LINK_LIBRARIES", "INTERFACE_LINK_LIBRARIES"})
           ? IsLinked
           : HasOtherUse) = true;
  });
  return IsLinked && !HasOtherUse &&
         !hasCondition(
             *Search.Where.File, Model,
             [&](StringRef Text) { return Text == Search.Words[0].Text; },
             [](const Node &) { return true; });
}

bool isSearchTested(const Command &Search, const BuildModel &Model) {
  // Meson's, and those of Python, give their result instead of setting it.
  if (StringRef(Search.Name).contains('.'))
    return Model.languageOf(*Search.Root) == Language::Meson &&
           llvm::any_of(Search.words("required"),
                        [](const Word *Each) { return Each->Text != "1"; });
  return Search.Where &&
         hasCondition(
             *Search.Where.File, Model,
             [&](StringRef Text) { return Text == Search.Words[0].Text; },
             [](const Node &Test) {
               bool Stops = false;
               walk(Test,
                    [&](const Node &Each) { Stops |= Each.Does == Op::Abort; });
               return !Stops;
             });
}

std::string conditionAround(Origin At, const BuildModel &Model,
                            function_ref<bool(StringRef)> Fits) {
  auto Surrounds = [&](const Node &Code) {
    bool Holds = false;
    walk(Code, [&](const Node &Each) {
      Origin Spelled = Each.Constant.origin();
      Holds |= Spelled && At.File->position(Spelled.Range.Begin).Line ==
                              At.File->position(At.Range.Begin).Line;
    });
    return Holds;
  };
  std::string Name;
  auto Matches = [&](StringRef Text) {
    bool Names = Fits(Text);
    if (Names)
      Name = Text;
    return Names;
  };
  return hasCondition(*At.File, Model, Matches, Surrounds) ? Name : "";
}

} // namespace cudamigrate::build

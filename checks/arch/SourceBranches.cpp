#include "checks/arch/SourceBranches.h"
#include "checks/arch/CompiledFiles.h"
#include "checks/arch/LaunchBounds.h"
#include "checks/arch/TargetBuiltins.h"
#include "checks/arch/TargetTests.h"
#include "checks/build/model/BuildModel.h"
#include "checks/build/model/WarningOptions.h"
#include "checks/core/Parallel.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::arch {

/// Whether \p File has a template's arguments that start with \p Argument.
static bool hasTemplateArgument(const SourceFile &File, StringRef Argument) {
  if (!cxx::containsWord(File.text(), Argument))
    return false;
  cxx::TokenStream Tokens(File);
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Argument && Tokens.is(At - 1, cxx::tok::less) &&
        Tokens.is(At + 1, cxx::tok::greater, cxx::tok::greatergreater,
                  cxx::tok::comma))
      return true;
  return false;
}

/// The compiled files that may be judged differently for another target.
static ArrayRef<const SourceFile *> filesAboutTargets(cxx::SourceIndex &Index) {
  using Files = std::vector<const SourceFile *>;
  return Index.rememberAs<Files>("files about targets", [&] {
    std::vector<StringRef> Paths = compiledFiles(Index);
    Files Found(Paths.size());
    forEachIndex(Paths.size(), [&](size_t I) {
      llvm::consumeError(Index.workspace().peek(Paths[I], [&](StringRef Text) {
        if (mayAskForTarget(Text) || mayPasteTarget(Text) ||
            containsText(Text, BoundsAttribute))
          Found[I] = Index.workspace().tryOpen(Paths[I]);
      }));
    });
    llvm::erase(Found, nullptr);
    return Found;
  });
}

/// A template that is given the target may be specialized for the old one only.
static std::optional<UnreadySource>
judgeSpecializations(const build::BuildModel &Build, cxx::SourceIndex &Index,
                     unsigned Old, unsigned New) {
  if (!Index.remember("a template is given the target", [&] {
        return llvm::any_of(filesAboutTargets(Index),
                            [](const SourceFile *File) {
                              return hasTemplateArgument(*File, TargetMacro);
                            });
      }))
    return std::nullopt;
  auto FileWith = [&](unsigned Target) -> const SourceFile * {
    for (Language Lang : {Language::Cuda, Language::Header})
      for (const SourceFile *File : Build.filesIn(Lang))
        if (hasTemplateArgument(*File, std::to_string(Target * 10)))
          return File;
    return nullptr;
  };
  const SourceFile *File = FileWith(Old);
  if (!File || FileWith(New))
    return std::nullopt;
  return UnreadySource{File, true,
                       "has a specialization for sm_" + std::to_string(Old) +
                           " but none for"};
}

static std::vector<UnreadySource> unreadySources(const build::BuildModel &Build,
                                                 cxx::SourceIndex &Index,
                                                 unsigned Old, unsigned New,
                                                 bool IsStrict) {
  std::vector<UnreadySource> Found;
  if (auto Unready = judgeSpecializations(Build, Index, Old, New))
    Found.push_back(*Unready);
  for (const SourceFile *File : filesAboutTargets(Index)) {
    if (containsText(File->text(), TargetMacro))
      if (auto Unready = judgeBranches(*File, Old, New))
        Found.push_back(*Unready);
    if ((mayAskForTarget(File->text()) && !readsTheSame(*File, Old, New)) ||
        mayPasteTarget(File->text()))
      Found.push_back({File, false, "may compile other code for"});
    if (containsText(File->text(), TargetMacro))
      if (auto Unready = judgeDefinitions(*File, Old, New))
        Found.push_back(*Unready);
    if (IsStrict && containsText(File->text(), BoundsAttribute))
      if (auto Unready = judgeBounds(*File, New))
        Found.push_back(*Unready);
  }
  // A build hands text to the compiler too: in options, and in files it names.
  for (const SourceFile *File : cxx::otherTextsWith(Index, TargetMacro))
    if (asksOutsideComments(*File) && !readsTheSame(*File, Old, New))
      Found.push_back({File, false, "may compile other code for"});
  return Found;
}

std::optional<UnreadySource> SourceBranches::unreadyFor(const Entry &Going,
                                                        unsigned New) const {
  unsigned Old = Going.Mentions[0].Target.Number;
  bool IsStrict = llvm::any_of(Going.Mentions, [](const Mention &One) {
    return One.Reaches && build::mayRejectAssemblerWarnings(*One.Reaches);
  });
  const auto &Sources = Index.rememberAs<std::vector<UnreadySource>>(
      "unready for " + Twine(New) + " after " + Twine(Old) +
          (IsStrict ? " strictly" : ""),
      [&] { return unreadySources(Build, Index, Old, New, IsStrict); });

  std::optional<UnreadySource> Worst;
  for (const UnreadySource &Each : Sources)
    if ((!Worst || (Each.Stops && !Worst->Stops)) &&
        mayBeCompiledFor(Build, Index, *Each.File, Going))
      Worst = Each;
  return Worst;
}

} // namespace cudamigrate::arch

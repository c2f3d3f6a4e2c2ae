#include "checks/toolchain/LinkedSources.h"
#include "checks/build/model/ObjectNames.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::toolchain {

using build::Command;

LinkedSources::LinkedSources(const build::BuildModel &Model,
                             const Project &Tree, Trace *Reasons)
    : Tree(Tree), Reasons(Reasons) {
  for (const build::Compilation &Job : Model.compilations())
    for (const build::Word &Output : Job.valuesOf({"-o"}))
      if (Output.isKnown() && !Job.Sources.empty())
        llvm::append_range(ByObject[{Job.Command->Directory, Output.Text}],
                           Job.Sources);
}

bool LinkedSources::takesAny(const Command &Link,
                             ArrayRef<StringRef> Sources) const {
  return llvm::any_of(Sources, [&](StringRef Source) {
    return llvm::is_contained(Link.Sources, Source) ||
           llvm::any_of(Link.Words, [&](const build::Word &Each) {
             return isObjectOf(Source, Link, Each.Text);
           });
  });
}

StringRef LinkedSources::ambiguousObject(const Command &Link,
                                         ArrayRef<StringRef> Sources) const {
  StringRef Ambiguous;
  for (StringRef Source : Sources) {
    if (llvm::is_contained(Link.Sources, Source))
      return "";
    for (const build::Word &Each : Link.Words) {
      if (!isObjectOf(Source, Link, Each.Text))
        continue;
      if (ByObject.contains({Link.Directory, Each.Text}) ||
          !build::sharesObjectName(Source, Link.Directory, Tree))
        return "";
      Ambiguous = Each.Text;
    }
  }
  return Ambiguous;
}

bool LinkedSources::isObjectOf(StringRef Source, const Command &Link,
                               const std::string &Object) const {
  if (!Object.ends_with(".o"))
    return false;
  if (auto Made = ByObject.find({Link.Directory, Object});
      Made != ByObject.end())
    return llvm::is_contained(Made->second, Source);
  bool IsNamedSo = build::objectStem(Object) == build::objectStem(Source);
  if (IsNamedSo && Reasons)
    Reasons->note(Trace::Topic::Guess,
                  describeGuess(Object, Convention::ObjectOfSource));
  return IsNamedSo;
}

} // namespace cudamigrate::toolchain

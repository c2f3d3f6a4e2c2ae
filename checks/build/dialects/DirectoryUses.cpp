#include "checks/build/dialects/DirectoryUses.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

const Layout::Item *wordLengthenedAt(const Layout &Places,
                                     const SourceFile &File, unsigned Option,
                                     unsigned Offset) {
  for (const Layout::List &List : Places.Lists)
    for (const Layout::Item &Each : List.Items)
      if (List.Is != Layout::List::Fields && Each.Text.contains(Option) &&
          Offset == Each.Text.End &&
          (Each.Whole != Each.Text || List.Is == Layout::List::Fixed) &&
          File.text(Each.Text).find_first_of(" \t\n") == StringRef::npos)
        return &Each;
  return nullptr;
}

bool keepsItemsWhole(StringRef Key) { return Key.ends_with("COMPILE_OPTIONS"); }

/// Whether \p Argument is one of \p Names, not split and with no other text.
static bool isUnsplit(const Node &Argument, const llvm::StringSet<> &Names) {
  if (Argument.Does == Op::Variable)
    return Names.contains(Argument.Args[0].spelling());
  if (Argument.Does == Op::Fields ||
      llvm::any_of(Argument.Args,
                   [](const Node &Each) { return !Each.spelling().empty(); }))
    return false;
  return llvm::any_of(Argument.Args,
                      [&](const Node &Each) { return isUnsplit(Each, Names); });
}

bool isPassedAsOneWord(const Program &Code, StringRef Name) {
  llvm::StringSet<> Holders = copiesOf(Code.Body, {Name});
  return anyNode(Code.Body, [&](const Node &Line) {
    return Line.Does == Op::Run && !Line.Args.empty() &&
           !isOneOf(Line.Args[0].spelling(), {"echo", "printf", "test", "["}) &&
           llvm::any_of(Line.Args, [&](const Node &Each) {
             return isUnsplit(Each, Holders);
           });
  });
}

static bool mayLookAtDisk(const Node &Step) {
  return llvm::is_contained({Op::Abort, Op::Call, Op::Run}, Step.Does) ||
         Step.Function == ops::undecided ||
         (Step.Does == Op::Literal && !Step.Constant.isKnown());
}

bool mayVisitEachItem(const Program &Code, ListOfItem List) {
  return anyLoopOver(Code.Body, List,
                     [](const Node &Body, const llvm::StringSet<> &) {
                       return anyNode(Body, mayLookAtDisk);
                     });
}

static bool spells(const Node &Code, StringRef Part) {
  return StringRef(Code.spelling()).contains(Part) ||
         llvm::any_of(Code.Args,
                      [&](const Node &Each) { return spells(Each, Part); });
}

/// Whether \p Code replaces an include option with something that is no option.
static bool stripsOption(const Node &Code) {
  if (Code.Does == Op::For || Code.Does == Op::Concat)
    return !Code.Args.empty() && stripsOption(Code.Args.back());
  return llvm::is_contained({ops::replace, ops::replaceRegex, ops::substitute,
                             ops::removeAffix},
                            Code.Function) &&
         (spells(Code.Args[1], "-I") || spells(Code.Args[1], "-isystem")) &&
         !spells(Code.Args[2], "-");
}

bool isReadAsOnePath(const Program &Code, const SourceFile &File,
                     StringRef Name) {
  llvm::StringSet<> Holders = copiesOf(Code.Body, {Name});
  bool IsStripped = false;
  walk(Code.Body, [&](const Node &Each) {
    IsStripped |= stripsOption(Each) && isMadeOf(Each.Args[0], Holders);
  });
  return IsStripped ||
         llvm::any_of(Code.Places.References, [&](ByteRange Each) {
           return File.text(Each) == Name &&
                  File.text().substr(Each.End).ltrim(")}").starts_with("/");
         });
}

} // namespace cudamigrate::build

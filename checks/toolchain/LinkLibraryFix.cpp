#include "checks/build/dialects/Editor.h"
#include "checks/build/model/Searches.h"
#include "checks/catalog/Libraries.h"
#include "checks/toolchain/Repairs.h"

namespace cudamigrate::toolchain {

static std::optional<Edit>
linkForHeaders(const build::Word &Each, LinkForm How,
               const catalog::RemovedLibrary &Library, const Finding &Found,
               const build::BuildModel &Model) {
  std::unique_ptr<build::Editor> In = build::Editor::of(*Found.File, Model);
  size_t Begin = StringRef(Each.Text).rfind(Library.Name);
  bool IsWhole = Found.File->text(Found.Range) == Each.Text;
  // An older CMake lacks the new target.
  if (How == LinkForm::Target && IsWhole)
    return replaceText(*Found.File, Found.Range,
                       In->eitherTarget(Each.Text, Library.Target));
  if ((How == LinkForm::FindVariable || How == LinkForm::Bare) && IsWhole)
    return replaceText(*Found.File, Found.Range, In->loaderLibrary());
  if (How == LinkForm::Flag && Each.isVerbatim(Begin))
    return replaceText(*Each.origin(Begin).File, Each.origin(Begin).Range,
                       "dl");
  return std::nullopt;
}

static std::optional<Edit> stopSearching(const build::Command &Search,
                                         const build::BuildModel &Model) {
  if (!Search.Where || !isOnlyLinked(Search, Model))
    return std::nullopt;
  auto In = build::Editor::of(*Search.Where.File, Model);
  return In->settleSearch(Search, In->loaderLibrary());
}

// Never safe: whether the old library is still needed depends on the headers
// that the program's sources, and its other libraries, were compiled with.
void repairLinkLibrary(Finding &Found, const build::Command &In,
                       const build::Word &Each, LinkForm How,
                       const catalog::RemovedLibrary &Library,
                       const build::BuildModel &Model) {
  std::optional<Edit> Linked;
  if (!Library.Header.empty() && How == LinkForm::Search)
    Linked = stopSearching(In, Model);
  else if (!Library.Header.empty())
    Linked = linkForHeaders(Each, How, Library, Found, Model);
  if (Linked)
    build::Proposal{
        {*Linked},
        ("check that all that is linked includes <" + Library.Header + ">")
            .str()}
        .offer(Found, "link what " + Library.Successor + " needs");
  else
    Found.ByHand = ("no library is a drop-in replacement here; stop linking "
                    "this one and " +
                    Library.Advice)
                       .str();
}

} // namespace cudamigrate::toolchain

#include "checks/rewrite/OverloadGuards.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// " || ..." for each compilation that still lacks what \p Seen describes.
static std::string stillLacking(const SourceUnit &Unit,
                                catalog::Visibility Seen) {
  std::string Condition;
  if (!Seen.WithoutNvcc && !Unit.isAlwaysCuda())
    Condition += " || !defined(__CUDACC__)";
  if (!Seen.InHostPass)
    Condition += " || !defined(__CUDA_ARCH__)";
  if (!Seen.FromTarget)
    Condition += " || defined(__CUDA_ARCH__)";
  else if (*Seen.FromTarget > 0)
    Condition += " || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < " +
                 std::to_string(*Seen.FromTarget * 10) + ")";
  return Condition;
}

static Outcome guardDefinition(const SourceUnit &Unit, TokenRange Definition,
                               const catalog::AddedOverload &Added,
                               Release Since) {
  const TokenStream &Tokens = Unit.tokens();
  const SourceFile &File = Unit.file();
  std::string Lacking = stillLacking(Unit, Added.visibility(Since));
  bool StaysPut = llvm::all_of(catalog::releases(), [&](Release Each) {
    return Each < Since || Each > Unit.options().To ||
           stillLacking(Unit, Added.visibility(Each)) == Lacking;
  });
  if (!StaysPut || !startsLine(Tokens, Definition.Begin) ||
      !endsLine(Tokens, Definition.last()) ||
      !isCompiledWith(Tokens, Definition.Begin, Definition.last()) ||
      !isCompiledWith(Tokens, Definition.last(), Definition.Begin))
    return byHand("keep the definition for the toolkits and targets that lack "
                  "it, under a version guard");
  if (!Added.LeftOutBy.empty())
    Lacking += (" || defined(" + Added.LeftOutBy + ")").str();

  Patch Edits(Unit, Definition.Begin);
  VersionTest Test = VersionTest::of("runtime", Since);
  ByteRange Bytes = Tokens.bytes(Definition);
  Edits.insert(File.lineAround(Bytes.Begin).Begin,
               "#if " + Test.isOld() + Lacking + "\n");
  Edits.insert(File.lineAround(Bytes.End - 1).End, "\n#endif");
  Edits.joinAll();
  includeVersionHeader(Edits, Test);
  Edits.review("the toolkit's definition may give another result");
  return Edits.finish("keep the definition only where the toolkit lacks it");
}

void repairOverloadClash(const SourceUnit &Unit, TokenRange Definition,
                         const catalog::AddedOverload &Added, Release Since,
                         Finding &Found) {
  settle(guardDefinition(Unit, Definition, Added, Since), Found);
}

} // namespace cudamigrate::rewrite

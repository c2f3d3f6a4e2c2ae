// An intrinsic without a mask acts on the lanes that reach it in step, and its
// `_sync` form must be told which those are. Preconditions:
// - The call and its first argument are spelled out. In inline PTX: the whole
//   instruction is, without a predicate, and the assembly has no branch.
// - For the full mask: whole warps are proved to reach the call.
// - For the active mask: no loop that lets lanes run ahead comes before it.
// Other platforms have other warp sizes, and go on compiling the old call.

#include "checks/catalog/Rewrites.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/device/WarpFlow.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

static std::string describeSpot(Spot Place) {
  const SourceFile &File = Place.Tokens->file();
  return (llvm::sys::path::filename(File.path()) + ":" +
          Twine(File.position((*Place.Tokens)[Place.At].Range.Begin).Line))
      .str();
}

/// A macro that takes the mask, and drops it on other platforms.
static Helper maskedForCudaOnly(StringRef Intrinsic) {
  std::string Name = Intrinsic.ltrim('_').upper() + "_SYNC_COMPAT";
  return {.Name = Name,
          .When = unlessOtherPlatform("defined(__CUDACC__)"),
          .Else = (Intrinsic + "(__VA_ARGS__)").str(),
          .Code = ("#define " + Name + " " + Intrinsic + "_sync").str(),
          .Parameters = "(mask, ...)"};
}

/// Whether the mask at the site can be that of the whole warp, and not only the
/// active one. Tells \p Edits what to review.
static bool takesFullMask(Patch &Edits, const Twine &NewName) {
  RoutineIndex Routines(Edits.unit().index());
  Spot Site{&Edits.unit().tokens(), Edits.site()};
  if (isReachedByWholeWarps(Routines, Site)) {
    Edits.review("a new caller in a branch that only some lanes take hangs");
    return true;
  }
  std::optional<Spot> Loop;
  if (Error Failure =
          pollingLoopBefore(Routines, Site, Edits.unit().traceOf(Site.At))
              .moveInto(Loop))
    Edits.refuse(std::move(Failure));
  else if (Loop)
    Edits.refuse(byHand(
        "only some lanes may get here, and those that leave the loop at " +
        describeSpot(*Loop) +
        " early do not wait for the others; take their mask with "
        "'__ballot_sync' before they part, and pass it to '" +
        NewName + "'"));
  Edits.review("lanes that have drifted apart, as they do under -G, do not "
               "wait for each other");
  return false;
}

Outcome addWarpMask(const SourceUnit &Unit, TokenIndex Name) {
  const TokenStream &Tokens = Unit.tokens();
  std::string NewName = (Tokens.text(Name) + "_sync").str();
  std::optional<ArgumentList> Call = cxx::callOf(Tokens, Name);
  if (!Call || Call->Arguments.empty())
    return byHand("it is not called here; call '" + NewName +
                  "' with the mask of the lanes that take part");

  Patch Edits(Unit, Name);
  StringRef Mask =
      takesFullMask(Edits, NewName) ? "0xffffffffu" : "__activemask()";
  Edits.rename({Name, Name + 1},
               isPorted(Unit, Tokens.text(Name))
                   ? useHelper(Edits, maskedForCudaOnly(Tokens.text(Name)))
                   : NewName);
  Edits.insert(Tokens.bytes(Call->Arguments.front()).Begin, Mask + ", ");
  return Edits.finish("use '" + NewName + "' with the mask " + Mask);
}

/// The assembly around \p Literal, byte for byte from the offset \p Begin. What
/// is no text of PTX is a blank, and a macro that may supply any is a '?'.
static std::string assemblyAround(const TokenStream &Tokens, TokenIndex Literal,
                                  unsigned Begin) {
  std::string Text;
  TokenIndex Open = Tokens.parent(Literal);
  for (TokenIndex At = Open + 1;
       At < Tokens.size() &&
       !Tokens.is(At, tok::colon, tok::coloncolon, tok::r_paren);
       ++At) {
    Text.resize(Tokens[At].Range.Begin - Begin, ' ');
    StringRef Piece = Tokens.file().text(Tokens[At].Range);
    if (Tokens.isString(At)) {
      bool IsRaw = Piece.starts_with("R");
      Text.append(Piece.find(IsRaw ? '(' : '"') + 1, ' ');
      size_t From = Text.size();
      Text += Piece.slice(Piece.find(IsRaw ? '(' : '"') + 1,
                          Piece.rfind(IsRaw ? ')' : '"'));
      while ((From = Text.find('\\', From)) != std::string::npos)
        Text.replace(From, 2, "  ");
    } else if (!Tokens.is(At, tok::hash) && !Tokens.is(At - 1, tok::hash)) {
      Text += '?';
    }
  }
  return Text;
}

Outcome addWarpOperand(const SourceUnit &Unit, TokenIndex Literal,
                       ByteRange Name) {
  const TokenStream &Tokens = Unit.tokens();
  unsigned Begin = Tokens[Tokens.parent(Literal)].Range.Begin;
  std::string Assembly = assemblyAround(Tokens, Literal, Begin);
  StringRef Before = StringRef(Assembly).take_front(Name.Begin - Begin).rtrim();
  StringRef Rest = StringRef(Assembly).substr(Name.Begin - Begin);
  size_t End = Rest.find_first_of(";?");
  if (!(Before.empty() || StringRef(";{}").contains(Before.back())) ||
      !Rest.substr(End).starts_with(";") || cxx::containsWord(Assembly, "bra"))
    return byHand("a predicate, a branch or a macro hides which lanes take "
                  "part; add their mask as the instruction's last operand");

  auto [Opcode, Mode] = Unit.file().text(Name).split('.');
  std::string NewName = (Opcode + ".sync." + Mode).str();
  // The proof would take the parentheses of `asm` for those of a macro.
  Patch Edits(Unit, Tokens.previous(Tokens.parent(Literal)));
  unsigned Semicolon = Name.Begin + End;
  if (takesFullMask(Edits, NewName)) {
    Edits.replace(Name, NewName);
    Edits.insert(Semicolon, ", 0xffffffff");
    return Edits.finish("use '" + NewName + "' with the mask 0xffffffff");
  }
  std::string Mask = firstFree("lanes", [&](StringRef Word) {
    return cxx::containsWord(Rest.take_front(End), Word);
  });
  Edits.replace(Name, "{ .reg .b32 " + Mask + "; activemask.b32 " + Mask +
                          "; " + NewName);
  Edits.replace(ByteRange{Semicolon, Semicolon + 1}, ", " + Mask + "; }");
  return Edits.finish("use '" + NewName + "' with the active mask");
}

} // namespace cudamigrate::rewrite

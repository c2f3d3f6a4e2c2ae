#include "checks/rewrite/device/AssemblyReads.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

namespace {
/// The parts of `asm("text" : outputs : inputs : clobbers)`.
struct AssemblyStatement {
  SmallVector<TokenIndex> Literals;
  unsigned Operands = 0;
  /// The ')' of the last operand.
  TokenIndex End = NoToken;
  /// What must come between that and one more input; empty if none can follow.
  StringRef Separator;
};
} // namespace

static std::optional<AssemblyStatement> assemblyAt(const TokenStream &Tokens,
                                                   TokenIndex Keyword) {
  if (!llvm::is_contained({"asm", "__asm", "__asm__"}, Tokens.text(Keyword)))
    return std::nullopt;
  TokenIndex Open = Tokens.next(Keyword);
  if (Tokens.isWord(Open))
    Open = Tokens.next(Open);
  if (!Tokens.is(Open, tok::l_paren) || Tokens.partner(Open) == NoToken)
    return std::nullopt;
  AssemblyStatement Found;
  unsigned Colons = 0, ColonsBeforeEnd = 0;
  bool IsPlain = true;
  for (TokenIndex At = Open + 1; At < Tokens.partner(Open); ++At) {
    if (Tokens.is(At, tok::colon, tok::coloncolon)) {
      Colons += Tokens.text(At).size();
    } else if (Colons == 0) {
      if (Tokens.text(At).ends_with("\""))
        Found.Literals.push_back(At);
    } else if (Tokens.is(At, tok::l_paren) && Tokens.partner(At) != NoToken) {
      ++Found.Operands;
      Found.End = At = Tokens.partner(At);
      ColonsBeforeEnd = Colons;
    } else {
      // A macro or a directive may stand for any number of operands.
      IsPlain &= !Tokens.isWord(At);
    }
  }
  if (IsPlain && ColonsBeforeEnd == 2)
    Found.Separator = ", ";
  else if (IsPlain && ColonsBeforeEnd == 1 && Colons == 1)
    Found.Separator = " : ";
  return Found;
}

/// Where \p Ptx has the symbol \p Name, plain or within a mangled name. An
/// opcode such as `tex.1d` and a register such as `%tid` are no symbols.
static SmallVector<size_t> symbolsIn(StringRef Ptx, StringRef Name) {
  auto IsWordByte = [](char Each) {
    return llvm::isAlnum(Each) || Each == '_';
  };
  SmallVector<size_t> Found;
  for (size_t At = Ptx.find(Name); At != StringRef::npos;
       At = Ptx.find(Name, At + 1)) {
    StringRef Before = Ptx.take_front(At);
    char After = Ptx[At + Name.size()];
    bool FollowsEscape = Before.ends_with("\\n") || Before.ends_with("\\t");
    bool IsWord = (FollowsEscape || !IsWordByte(Before.back())) &&
                  !IsWordByte(After) && After != '.' &&
                  !StringRef(".%").contains(Before.back());
    if (IsWord ||
        (Before.contains("_Z") && Before.ends_with(llvm::utostr(Name.size()))))
      Found.push_back(At);
  }
  return Found;
}

static Error convertStatement(Spot Keyword, const AssemblyStatement &Statement,
                              llvm::MutableArrayRef<Reference> References,
                              Namesakes &Names, PatchSet &Edits) {
  const TokenStream &Tokens = *Keyword.Tokens;
  SmallVector<std::string, 1> Added;
  for (Reference &Used : References) {
    if (llvm::none_of(Used.places(/*WithExterns=*/true), [&](Spot Each) {
          return Names.compiledWith(Keyword.file()).contains(&Each.file());
        }))
      continue;
    bool IsRead = false;
    for (TokenIndex Literal : Statement.Literals) {
      StringRef Ptx = Tokens.file().text(Tokens[Literal].Range);
      for (size_t At : symbolsIn(Ptx, Used.name())) {
        if (Statement.Separator.empty() ||
            !Ptx.take_front(At).rtrim().ends_with("["))
          return byHand("the PTX at " + placeOf(Keyword) + " names '" +
                        Used.name() + "'");
        unsigned Begin = Tokens[Literal].Range.Begin + At;
        Edits.at(Keyword).replace(
            ByteRange{Begin, Begin + unsigned(Used.name().size())},
            "%" + Twine(Statement.Operands + Added.size()));
        IsRead = true;
      }
    }
    if (IsRead) {
      Used.Uses.Readers.push_back(Keyword);
      Added.push_back(("\"l\"(" + Used.name() + ")").str());
    }
  }
  if (!Added.empty())
    Edits.at(Keyword).insert(Tokens[Statement.End].Range.End,
                             Statement.Separator + llvm::join(Added, ", "));
  return Error::success();
}

Error convertAssemblyReads(llvm::MutableArrayRef<Reference> References,
                           Namesakes &Names, PatchSet &Edits) {
  FileSet Files;
  for (const Reference &Used : References)
    for (Spot Each : Used.places(/*WithExterns=*/true))
      Files.set_union(Names.compiledWith(Each.file()));
  for (const SourceFile *File : Files) {
    if (!containsText(File->text(), "asm"))
      continue;
    const TokenStream &Tokens = Names.index().tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (std::optional<AssemblyStatement> Statement = assemblyAt(Tokens, At))
        if (Error Failure = convertStatement({&Tokens, At}, *Statement,
                                             References, Names, Edits))
          return Failure;
  }
  return Error::success();
}

} // namespace cudamigrate::rewrite

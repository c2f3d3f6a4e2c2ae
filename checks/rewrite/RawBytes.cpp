#include "checks/rewrite/RawBytes.h"
#include "checks/catalog/Catalog.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/TypeNames.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether the name of a type at \p At is in a cast to a pointer to it.
static bool isInPointerCast(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Before = At - 1;
  while (llvm::is_contained({"enum", "struct", "const"}, Tokens.text(Before)))
    --Before;
  if (!Tokens.is(At + 1, tok::star, tok::amp))
    return false;
  if (Tokens.is(Before, tok::less))
    return llvm::is_contained({"static_cast", "reinterpret_cast"},
                              Tokens.text(Before - 1));
  return Tokens.is(Before, tok::l_paren) && Tokens.is(At + 2, tok::r_paren) &&
         Tokens.is(At + 3, tok::raw_identifier, tok::l_paren, tok::amp);
}

namespace {

/// Follows a type into its aliases and the classes that hold it.
class ByteTracer {
public:
  ByteTracer(cxx::SourceIndex &Index, StringRef Type)
      : Index(Index), Types(Index, Type) {}

  bool findsUntypedWrite() {
    return Types.anyUse([this](const TokenStream &Tokens, TokenIndex At) {
      return losesType(Tokens, At);
    });
  }

private:
  bool losesType(const TokenStream &Tokens, TokenIndex At) {
    if (isInPointerCast(Tokens, At))
      return true;
    if (Tokens.text(cxx::statementBegin(Tokens, At)) == "typedef")
      return false;
    for (TokenIndex Name = At + 1;
         !Tokens.is(Name, tok::semi, tok::l_brace, tok::r_paren, tok::eof);
         ++Name) {
      auto Declared = cxx::declarationAt(Tokens, Name);
      if (Declared && Declared->Type.contains(At) && !Declared->IsPointer &&
          (isInUnion(Tokens, *Declared) || isLentOut(Tokens, *Declared)))
        return true;
    }
    return false;
  }

  /// Notes the class, if \p Declared is data of one.
  bool isInUnion(const TokenStream &Tokens, const cxx::Declaration &Declared) {
    TokenIndex Body = Tokens.parent(Declared.Name);
    if (!Tokens.is(Body, tok::l_brace) ||
        Tokens.is(Declared.Name + 1, tok::l_paren))
      return false;
    if (TokenIndex Class = cxx::classWithBody(Tokens, Body);
        Tokens.isWord(Class))
      Types.add(Tokens.text(Class));
    TokenIndex Alias = Tokens.next(Tokens.partner(Body));
    if (Tokens.text(cxx::statementBegin(Tokens, Body - 1)) == "typedef" &&
        Tokens.isWord(Alias))
      Types.add(Tokens.text(Alias));
    return Tokens.text(Body - 1) == "union" || Tokens.text(Body - 2) == "union";
  }

  /// Whether the address of \p Declared goes to code that may ignore its type.
  bool isLentOut(const TokenStream &Tokens, const cxx::Declaration &Declared) {
    bool IsArray = Tokens.is(Declared.Name + 1, tok::l_square);
    for (TokenIndex At = Declared.Name + 1; At < Tokens.size(); ++At) {
      if (Tokens.text(At) != Tokens.text(Declared.Name))
        continue;
      TokenIndex Begin = cxx::postfixExpression(Tokens, At).Begin;
      bool IsAddress =
          (Tokens.is(Begin - 1, tok::amp) && !Tokens.isWord(Begin - 2) &&
           !Tokens.is(At + 1, tok::period)) ||
          (IsArray && Tokens.is(At + 1, tok::comma)) ||
          (Tokens.is(At + 1, tok::period) && Tokens.text(At + 2) == "data");
      if (!IsAddress)
        continue;
      auto Meant = cxx::isMemberAccess(Tokens, At)
                       ? std::nullopt
                       : cxx::visibleDeclaration(Tokens, At);
      if ((!Meant || Meant->Name == Declared.Name) &&
          !keepsType(Tokens, Tokens.previous(Tokens.parent(At))))
        return true;
    }
    return false;
  }

  /// Whether \p Callee is the toolkit's, or is declared with one of the types.
  bool keepsType(const TokenStream &Tokens, TokenIndex Callee) {
    if (!Tokens.isWord(Callee))
      return false;
    auto Own =
        declarationsOf(SourceUnit(Index, Tokens.file()), Tokens.text(Callee));
    if (Own.empty()) {
      auto Known = catalog::findSymbol(Tokens.text(Callee));
      return Known && Known->Library != "device";
    }
    return llvm::all_of(Own, [&](const cxx::OwnDeclaration &Each) {
      auto List = cxx::callOf(*Each.Tokens, Each.Parts.Name);
      return List && llvm::any_of(Types.known(), [&](StringRef Type) {
               return Each.Tokens->hasWord({List->Open, List->Close}, Type);
             });
    });
  }

  cxx::SourceIndex &Index;
  TypeNames Types;
};

} // namespace

bool mayComeFromBytes(cxx::SourceIndex &Index, StringRef Type) {
  return Index.remember("from bytes " + Type, [&] {
    return ByteTracer(Index, Type).findsUntypedWrite();
  });
}

} // namespace cudamigrate::rewrite

#include "checks/build/dialects/script/OwnMethods.h"
#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/ir/OneOf.h"
#include <utility>

namespace cudamigrate::build {

OwnMethods::OwnMethods(StringRef Text, ArrayRef<ScriptToken> Tokens) {
  auto WordAt = [&](size_t At) {
    return At < Tokens.size() && Tokens[At].Is != ScriptToken::String
               ? Text.slice(Tokens[At].Begin, Tokens[At].Finish)
               : StringRef();
  };
  // The open definitions by column, each with its name if it is a class.
  std::vector<std::pair<unsigned, StringRef>> Open;
  bool TakesObject = true;
  for (size_t At = 0; At < Tokens.size(); ++At) {
    if (At > 0 && Tokens[At - 1].Is != ScriptToken::Newline)
      continue;
    while (!Open.empty() && Open.back().first >= Tokens[At].Column)
      Open.pop_back();
    StringRef First = WordAt(At), Second = WordAt(At + 1);
    if (First == "@") {
      TakesObject &= !isOneOf(Second, {"staticmethod", "classmethod"});
    } else if (First == "class") {
      Open.emplace_back(Tokens[At].Column, Second);
    } else if (First == "def") {
      StringRef Class = Open.empty() ? StringRef() : Open.back().second;
      Method Defined{Methods.contains(Second) ? StringRef() : Class,
                     std::exchange(TakesObject, true)};
      Methods[Second] = Defined;
      Open.emplace_back(Tokens[At].Column, StringRef());
    } else if (Second == "=") {
      StringRef Maker = WordAt(At + 3) == "(" ? WordAt(At + 2) : StringRef();
      if (StringRef &Known = Makers.try_emplace(First, Maker).first->second;
          Known != Maker)
        Known = StringRef();
    }
  }
}

std::optional<Node> OwnMethods::callOn(const Node &Object,
                                       const Node &Call) const {
  Method Called = Methods.lookup(Call.Name);
  if (Called.Class.empty())
    return std::nullopt;
  if (Object.Does == Op::Call && Object.Name == Called.Class)
    return node(Op::Block, Object, Call);
  std::string Owner = dottedName(Object);
  if (Makers.lookup(Owner) == Called.Class)
    return Call;
  if (Owner != Called.Class)
    return std::nullopt;
  Node Bound = Call;
  if (Called.TakesObject && !Bound.Args.empty() && !isKeyword(Bound.Args[0]))
    Bound.Args.erase(Bound.Args.begin());
  return Bound;
}

} // namespace cudamigrate::build

#include "tool/compat/Inventory.h"
#include "tool/compat/DeviceCode.h"
#include "tool/compat/Format.h"
#include "tool/compat/Imports.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"

namespace cudamigrate::compat {

namespace object = llvm::object;
using llvm::file_magic;

namespace {

enum class FileFormat : std::uint8_t {
  Unknown,
  Fatbin,
  Cubin,
  Ptx,
  Elf,
  Coff,
  Archive,
  Zip
};

/// \p Start need only be the first 64 bytes, unless \p Name is empty.
FileFormat formatOf(StringRef Name, StringRef Start) {
  if (isFatbin(Start))
    return FileFormat::Fatbin;
  if (isCubin(Start))
    return FileFormat::Cubin;
  if (Start.starts_with(llvm::ELF::ElfMagic))
    return FileFormat::Elf;
  if (Name.empty() ? isPtx(Start) : Name.ends_with_insensitive(".ptx"))
    return FileFormat::Ptx;
  if (llvm::identify_magic(Start) == file_magic::archive)
    return FileFormat::Archive;

  // These signatures are short, or common among a wheel's data files.
  auto IsNamed = [&](std::initializer_list<StringRef> Extensions) {
    return Name.empty() || llvm::any_of(Extensions, [&](StringRef Extension) {
             return Name.ends_with_insensitive(Extension);
           });
  };
  if (Start.starts_with("PK\3\4") && IsNamed({".whl"}))
    return FileFormat::Zip;
  if ((Start.starts_with("MZ") && IsNamed({".dll", ".exe", ".pyd"})) ||
      (llvm::identify_magic(Start) == file_magic::coff_object &&
       IsNamed({".obj", ".o"})))
    return FileFormat::Coff;
  return FileFormat::Unknown;
}

Error corrupt(StringRef What, Error Cause) {
  return failure("truncated or corrupt {0}: {1}", What,
                 toString(std::move(Cause)));
}

class Reader {
public:
  explicit Reader(size_t FileSize) : Unpack(FileSize) {}

  /// Returns the kind of file.
  Expected<StringRef> read(FileFormat Format, StringRef Bytes,
                           const std::string &Member, unsigned Depth) {
    if (Depth > limits::ArchiveDepth.Most)
      return failure(limits::ArchiveDepth);
    if (Format == FileFormat::Archive)
      return readArchive(Bytes, Member, Depth);
    if (Format == FileFormat::Zip)
      return readZip(Bytes, Member, Depth);

    Binary Part{Member, {}, {}, {}};
    Expected<StringRef> Kind = readBinary(Format, Bytes, Part);
    if (!Part.Modules.empty() || !Part.Libraries.empty())
      Binaries.push_back(std::move(Part));
    return Kind;
  }

  std::vector<Binary> Binaries;

private:
  Expected<StringRef> readBinary(FileFormat Format, StringRef Bytes,
                                 Binary &Part) {
    if (Format == FileFormat::Elf || Format == FileFormat::Coff)
      return readHostFile(Format, Bytes, Part);
    if (Format == FileFormat::Fatbin) {
      if (Error Problem = addFatbins(Bytes, Part.Modules))
        return Problem;
      return "fatbin";
    }
    bool IsCubin = Format == FileFormat::Cubin;
    Expected<Image> Code = IsCubin ? readCubin(Bytes) : readPtx(Bytes);
    if (!Code)
      return Code.takeError();
    Part.Modules.push_back({{*Code}, 0});
    return IsCubin ? "cubin" : "PTX";
  }

  Error addFatbins(StringRef Bytes, std::vector<Module> &Modules) {
    Expected<std::vector<Module>> Found = readFatbins(Bytes, Unpack);
    if (!Found)
      return Found.takeError();
    llvm::append_range(Modules, *Found);
    return Error::success();
  }

  Expected<StringRef> readHostFile(FileFormat Format, StringRef Bytes,
                                   Binary &Part) {
    StringRef What = Format == FileFormat::Elf ? "ELF file" : "Windows binary";
    auto File = object::ObjectFile::createObjectFile({Bytes, ""});
    if (!File)
      return corrupt(What, File.takeError());
    Expected<StringRef> Kind = readImports(**File, Part);
    if (!Kind)
      return corrupt(What, Kind.takeError());

    size_t Unread = Bytes.size();
    for (const object::SectionRef &Section : (*File)->sections()) {
      Expected<StringRef> Name = Section.getName();
      if (!Name)
        return corrupt(What, Name.takeError());
      if (*Name == ".rodata")
        readLoadedDriver(Section, Part);
      // Windows keeps eight characters of a section's name.
      bool Relocatable = Name->starts_with("__nv_rel");
      if (!Relocatable && *Name != ".nv_fatbin" && *Name != ".nv_fatb")
        continue;
      Expected<StringRef> Data = Section.getContents();
      if (!Data)
        return corrupt(What, Data.takeError());
      if (Data->size() > Unread)
        return corrupt(What, failure("its sections overlap"));
      Unread -= Data->size();
      if (Error Problem =
              addFatbins(*Data, Relocatable ? Part.Relinkable : Part.Modules))
        return Problem;
    }
    // Before the device link, the relocatable code is the code.
    if (Part.Modules.empty())
      std::swap(Part.Modules, Part.Relinkable);
    return Kind;
  }

  Error readMember(StringRef Name, StringRef Bytes, const std::string &Parent,
                   unsigned Depth) {
    FileFormat Format = formatOf(Name, Bytes);
    if (Format == FileFormat::Unknown)
      return Error::success();
    std::string Path =
        Parent.empty() ? Name.str() : text("{0}({1})", Parent, Name);
    Expected<StringRef> Kind = read(Format, Bytes, Path, Depth + 1);
    if (!Kind)
      return failure("{0}: {1}", Name, toString(Kind.takeError()));
    return Error::success();
  }

  Error readChild(const object::Archive::Child &Child,
                  const std::string &Parent, unsigned Depth) {
    Expected<llvm::MemoryBufferRef> Data = Child.getMemoryBufferRef();
    if (!Data)
      return corrupt("static library", Data.takeError());
    StringRef Bytes = Data->getBuffer();
    StringRef Whole = Child.getParent()->getData();
    if (Bytes.size() > Whole.substr(Bytes.data() - Whole.data()).size())
      return corrupt("static library",
                     failure("{0} is cut short", Data->getBufferIdentifier()));
    // Members are aligned to two bytes only, and LLVM reads headers in place.
    auto Aligned = llvm::MemoryBuffer::getMemBufferCopy(Bytes);
    return readMember(Data->getBufferIdentifier(), Aligned->getBuffer(), Parent,
                      Depth);
  }

  Expected<StringRef> readArchive(StringRef Bytes, const std::string &Member,
                                  unsigned Depth) {
    auto Library = object::Archive::create({Bytes, ""});
    if (!Library)
      return corrupt("static library", Library.takeError());
    if ((*Library)->isThin())
      return failure("a thin archive holds no code; name its members instead");
    Error Listing = Error::success();
    for (const object::Archive::Child &Child : (*Library)->children(Listing))
      if (Error Problem = readChild(Child, Member, Depth))
        return joinErrors(std::move(Problem), std::move(Listing));
    if (Listing)
      return corrupt("static library", std::move(Listing));
    return "static library";
  }

  Expected<StringRef> readZip(StringRef Bytes, const std::string &Member,
                              unsigned Depth) {
    if (Error Problem = Unpack.forEachZipMember(
            Bytes,
            [](StringRef Name, StringRef Start) {
              return formatOf(Name, Start) != FileFormat::Unknown;
            },
            [&](StringRef Name, StringRef Data) {
              return readMember(Name, Data, Member, Depth);
            }))
      return Problem;
    return "wheel";
  }

  Unpacker Unpack;
};

} // namespace

Expected<Inventory> takeInventory(StringRef Bytes) {
  if (Bytes.empty())
    return failure("the file is empty");
  FileFormat Format = formatOf("", Bytes);
  if (Format == FileFormat::Unknown)
    return failure("not an executable, library, object, cubin, fatbin, PTX "
                   "file or wheel");
  Reader Files(Bytes.size());
  Expected<StringRef> Kind = Files.read(Format, Bytes, "", 0);
  if (!Kind)
    return Kind.takeError();
  return Inventory{*Kind, std::move(Files.Binaries)};
}

} // namespace cudamigrate::compat

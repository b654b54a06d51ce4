package howdah.read.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Bytes;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.text.Names;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** An xlsx file's sheets, and the strings and formats that their cells refer to. */
public final class Workbook {
  /** The limit on the unpacked size of each part that is held in memory whole. */
  private static final int MOST_PART_BYTES = 64 << 20;

  private static final int MEMORY_PER_PART_BYTE = 2;
  private static final int MOST_SHEETS = 1000;

  private record Link(String type, String part) {}

  private record SheetPart(String name, String part, boolean hidden) {}

  final Zip zip;
  final ReadLimits limits;
  final List<NumberFormat> formats = new ArrayList<>();
  boolean from1904;

  /** The shared strings end to end, and where each ends. */
  private final Bytes strings = new Bytes();

  private final Bytes stringEnds = new Bytes();
  private final List<SheetPart> sheets = new ArrayList<>();

  public Workbook(Zip zip, ReadLimits limits) throws IOException {
    this.zip = zip;
    this.limits = limits;
    String main =
        linksOf("").values().stream()
            .filter(link -> link.type().equals("officeDocument") && link.part().endsWith(".xml"))
            .map(Link::part)
            .findFirst()
            .orElse("");
    Map<String, Link> links = main.isEmpty() ? Map.of() : linksOf(main);
    if (links.values().stream().noneMatch(link -> link.type().equals("worksheet"))) {
      throw zip.file().unreadable("is not an xlsx workbook. Save it as one, or as CSV.");
    }
    readSheets(main, links);
    for (Link link : links.values()) {
      if (link.type().equals("styles") && formats.isEmpty()) {
        readFormats(link.part());
      } else if (link.type().equals("sharedStrings") && stringEnds.length() == 0) {
        readStrings(link.part());
      }
    }
  }

  /** The sheet called {@code name}, ignoring case, or for null the only sheet that has data. */
  public Sheet sheet(@Nullable String name) throws IOException {
    List<Sheet> withData = new ArrayList<>();
    for (boolean hidden : List.of(false, true)) {
      for (SheetPart each : withData.isEmpty() ? sheets : List.<SheetPart>of()) {
        Sheet sheet = new Sheet(this, each.name(), each.part());
        if (name != null && Names.key(name).equals(Names.key(each.name()))) {
          return sheet;
        } else if (name == null && each.hidden() == hidden && sheet.hasData()) {
          withData.add(sheet);
        }
      }
    }
    if (withData.size() == 1) {
      return withData.get(0);
    }
    List<String> names =
        (name == null ? withData.stream().map(Sheet::name) : sheets.stream().map(SheetPart::name))
            .toList();
    String problem =
        name != null
            ? "has no sheet " + Messages.quote(name) + "."
            : names.isEmpty() ? "is empty: no sheet has data." : "has several sheets with data.";
    Question question = Question.of("%s %s", Messages.fileName(zip.file().name), problem);
    for (String each : names.subList(0, Math.min(names.size(), 50))) {
      question = question.answer("to read " + Messages.quote(each), Remedy.of("sheet", each));
    }
    throw question.refusal();
  }

  /** The shared string at index {@code number}, or null if there is none. */
  @Nullable String sharedString(int number) {
    if (number < 0 || number >= stringEnds.length() / Integer.BYTES) {
      return null;
    }
    int start = number == 0 ? 0 : endOf(number - 1);
    return new String(strings.array(), start, endOf(number) - start, UTF_8);
  }

  private int endOf(int number) {
    return (int) Bytes.readFixed(stringEnds.array(), number * Integer.BYTES, Integer.BYTES);
  }

  XmlPart open(String part) throws IOException {
    return new XmlPart(zip, entry(part));
  }

  private ZipArchiveEntry entry(String part) {
    return zip.find(part)
        .orElseThrow(() -> zip.file().unreadable("is a damaged workbook. Save it again."));
  }

  private XmlPart openToHold(String part) throws IOException {
    long bytes = entry(part).getSize();
    if (bytes > MOST_PART_BYTES) {
      throw zip.file()
          .overLimit(
              "has strings or styles that unpack to over the limit of "
                  + Messages.size(MOST_PART_BYTES)
                  + ". Save the sheet as CSV.");
    }
    limits.memory().expect(ReadingMemory.Use.INDEX, MEMORY_PER_PART_BYTE * bytes);
    return open(part);
  }

  /** The parts that a part refers to, by their ids. The whole package is the part with no name. */
  private Map<String, Link> linksOf(String part) throws IOException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
    Map<String, Link> links = new HashMap<>();
    if (zip.find(list).isPresent()) {
      try (XmlPart xml = openToHold(list)) {
        while (xml.next("Relationship") && links.size() <= 10 * MOST_SHEETS) {
          String target = xml.attribute("Target");
          links.put(
              xml.attribute("Id"),
              new Link(
                  StringUtils.substringAfterLast(xml.attribute("Type"), '/'),
                  target.startsWith("/") ? target.substring(1) : folder + target));
        }
      }
    }
    return links;
  }

  private void readSheets(String main, Map<String, Link> links) throws IOException {
    try (XmlPart xml = openToHold(main)) {
      while (xml.nextWithin(0)) {
        Link link = xml.is("sheet") ? links.get(xml.attribute("id")) : null;
        if (xml.is("workbookPr")) {
          from1904 |= xml.attribute("date1904").matches("1|true");
        } else if (link != null && link.type().equals("worksheet")) {
          sheets.add(
              new SheetPart(
                  xml.attribute("name"),
                  link.part(),
                  xml.attribute("state").matches("(?i).*hidden")));
        }
        if (sheets.size() > MOST_SHEETS) {
          throw zip.file().overLimit("is over the limit of " + MOST_SHEETS + " sheets.");
        }
      }
    }
  }

  private void readFormats(String part) throws IOException {
    Map<String, NumberFormat> own = new HashMap<>();
    try (XmlPart xml = openToHold(part)) {
      while (xml.nextWithin(0)) {
        if (xml.is("numFmt")) {
          own.put(xml.attribute("numFmtId"), NumberFormat.of(xml.attribute("formatCode")));
        } else if (xml.is("cellXfs")) {
          for (int list = xml.depth(); xml.nextWithin(list); ) {
            String id = xml.attribute("numFmtId");
            if (xml.is("xf")) {
              formats.add(own.getOrDefault(id, NumberFormat.builtIn(NumberUtils.toInt(id))));
            }
          }
        }
      }
    }
  }

  private void readStrings(String part) throws IOException {
    try (XmlPart xml = openToHold(part)) {
      while (xml.next("si")) {
        stringEnds.appendFixed(
            strings.append(xml.richText().getBytes(UTF_8)).length(), Integer.BYTES);
      }
    }
  }
}

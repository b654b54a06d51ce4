package howdah.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.json.JsonConverter;
import howdah.format.text.FileText;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a JSON file is laid out, as far as it takes to find its rows.
 *
 * @param byLine whether it has an object on each line
 * @param arrays if it is one object: the arrays in it that could be the rows. Otherwise null.
 */
record JsonOutline(boolean byLine, @Nullable List<Array> arrays, boolean isBlank) {
  JsonOutline(boolean byLine, @Nullable List<Array> arrays) {
    this(byLine, arrays, false);
  }

  /** An array that is empty or holds objects or arrays, with a count of each of the two. */
  record Array(String path, int objects, int arrays, boolean hasUsualKey) {}

  private static final int CHARACTERS_PEEKED = 16 << 10;
  private static final int MOST_ARRAYS = 1000;
  private static final int MOST_OFFERED = 10;

  /** The keys that rows usually have. Under them, an empty array is a page with no rows. */
  private static final Set<String> USUAL_KEYS =
      Set.of("items", "data", "results", "features", "records", "rows", "value");

  static JsonOutline of(SourceFile file, ReadLimits limits) throws IOException {
    try (FileText text = file.open(limits, 0)) {
      String beginning = text.peek(CHARACTERS_PEEKED).strip();
      if (beginning.isEmpty()) {
        return new JsonOutline(true, null, true);
      } else if (!beginning.startsWith("{")) {
        return new JsonOutline(!beginning.startsWith("["), null);
      }
      try (JsonParser parser = JsonConverter.JSON.createParser(text.reader())) {
        return ofObject(parser, text);
      } catch (JsonProcessingException broken) {
        // The conversion reports the error. If only the first line is broken, it can be skipped.
        return new JsonOutline(
            beginning.lines().skip(1).findFirst().orElse("{").strip().startsWith("{"), null);
      }
    }
  }

  private static JsonOutline ofObject(JsonParser parser, FileText text) throws IOException {
    List<Array> found = new ArrayList<>();
    parser.nextToken();
    long firstLine = parser.currentTokenLocation().getLineNr();
    for (int arraysOpen = 0, objects = 0, arrays = 0; !parser.getParsingContext().inRoot(); ) {
      text.beginRow(parser.currentTokenLocation().getLineNr());
      JsonStreamContext around = parser.getParsingContext();
      JsonToken token = parser.nextToken();
      if (arraysOpen == 1 && around.inArray()) {
        objects += token == JsonToken.START_OBJECT ? 1 : 0;
        arrays += token == JsonToken.START_ARRAY ? 1 : 0;
      }
      arraysOpen += token == JsonToken.START_ARRAY ? 1 : 0;
      if (token == JsonToken.END_ARRAY && --arraysOpen == 0) {
        if ((objects + arrays > 0 || around.getEntryCount() == 0) && found.size() < MOST_ARRAYS) {
          found.add(
              new Array(
                  pathTo(parser.getParsingContext()),
                  objects,
                  arrays,
                  USUAL_KEYS.contains(parser.currentName())));
        }
        objects = 0;
        arrays = 0;
      }
    }
    long lastLine = parser.currentTokenLocation().getLineNr();
    boolean oneLine = firstLine == lastLine;
    try {
      return parser.nextToken() == null
          ? new JsonOutline(oneLine, found)
          : new JsonOutline(oneLine && parser.currentTokenLocation().getLineNr() > lastLine, null);
    } catch (JsonProcessingException laterLine) {
      return new JsonOutline(oneLine, null);
    }
  }

  private boolean has(String path) {
    return arrays != null && arrays.stream().anyMatch(array -> array.path().equals(path));
  }

  private static String pathTo(JsonStreamContext field) {
    if (field.inRoot()) {
      return "$";
    }
    String key = field.getCurrentName();
    return pathTo(field.getParent())
        + (key.matches("\\w+")
            ? "." + key
            : key.contains("\"") ? "['" + key + "']" : ".\"" + key + "\"");
  }

  /**
   * Returns the path of the array of rows if each file is one object that wraps them, or null if
   * the top-level objects are the rows. Throws a question if either, or several arrays, could be.
   */
  static @Nullable String rowsIn(List<JsonOutline> all, List<SourceFile> files) {
    List<JsonOutline> outlines = all.stream().filter(outline -> !outline.isBlank).toList();
    List<Array> arrays =
        outlines.stream()
            .flatMap(outline -> Stream.ofNullable(outline.arrays))
            .flatMap(List::stream)
            .sorted(Comparator.comparingInt(Array::objects).reversed())
            .toList();
    boolean allEmpty = arrays.stream().allMatch(array -> array.objects() == 0);
    List<String> paths =
        arrays.stream()
            .filter(
                array ->
                    allEmpty ? array.hasUsualKey() && array.arrays() == 0 : array.objects() > 0)
            .map(Array::path)
            .distinct()
            .limit(MOST_OFFERED)
            .toList();
    // An NDJSON file of one line also looks like a single object, so the majority decides.
    if (paths.isEmpty()
        || 2 * outlines.stream().filter(outline -> outline.arrays == null).count()
            > outlines.size()) {
      return null;
    }
    // Beside a table of arrays, the objects are likely to describe its columns.
    Optional<Array> table =
        arrays.stream().filter(array -> array.arrays() > 0 && array.hasUsualKey()).findFirst();
    List<String> inAll =
        paths.stream()
            .filter(path -> outlines.stream().allMatch(outline -> outline.has(path)))
            .toList();
    if (paths.size() == 1 && inAll.size() == 1 && table.isEmpty()) {
      return paths.get(0);
    }
    Question question =
        files
            .get(0)
            .question(
                "is one object, whose rows %s.",
                table
                    .map(
                        array ->
                            "seem to be the arrays in "
                                + Messages.shorten(array.path())
                                + ", but only objects can be rows")
                    .orElse(
                        paths.size() == 1
                            ? "could be in an array that only some of the files have"
                            : "could be in any of several arrays"));
    for (String path : inAll) {
      question =
          question.answer(
              "to read " + Messages.shorten(path),
              Remedy.of("rows", path),
              table.isPresent() ? "leaves those arrays out" : null);
    }
    throw question.answer("if each object is a row", Remedy.of("rows", "$")).refusal();
  }
}

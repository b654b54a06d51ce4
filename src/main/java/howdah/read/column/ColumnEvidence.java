package howdah.read.column;

import howdah.engine.row.Type;
import howdah.error.Remedy;
import howdah.format.cell.FirstValues;
import howdah.format.cell.Kind;
import howdah.format.cell.Profile;
import howdah.format.cell.Witness;
import howdah.read.input.Question;
import howdah.read.input.SourceFile;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known of one column of the table, and the words in which to ask about it. */
final class ColumnEvidence {
  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  final String name;
  final @Nullable Type given;
  final Profile profile = new Profile();

  /** For each file in turn. */
  final List<Clues> marks = new ArrayList<>();

  final List<Clues> orders = new ArrayList<>();

  final BitSet filesAllInQuotes = new BitSet();

  /** The rows of the files that lack the column. */
  long absent;

  private final List<SourceFile> files;

  ColumnEvidence(String name, @Nullable Type given, List<SourceFile> files) {
    this.name = name;
    this.given = given;
    this.files = files;
  }

  /** Adds what the next file showed. */
  void add(Profile inFile) {
    filesAllInQuotes.set(marks.size(), inFile.isAllInQuotes());
    marks.add(Clues.ofMarks(inFile));
    orders.add(Clues.ofOrders(inFile));
    profile.merge(inFile);
  }

  void addAbsence(long rows) {
    marks.add(Clues.NO_MARKS);
    orders.add(Clues.NO_ORDERS);
    absent += rows;
  }

  /** Whether its cells come from workbooks, where text is known from numbers. */
  boolean isOfSheets() {
    return files.get(0).sheet() != null;
  }

  /** How many cells are neither empty nor a marker of null. */
  long values() {
    return profile.count(Kind.values()) - profile.count(Kind.MARKER);
  }

  /** The kinds of value other than these. */
  static Kind[] allBut(Kind... kinds) {
    return Stream.of(Kind.values())
        .filter(kind -> !kind.isNull() && !List.of(kinds).contains(kind))
        .toArray(Kind[]::new);
  }

  /** The first few distinct values of each of the kinds. */
  List<String> examples(Kind... kinds) {
    return Stream.of(kinds).flatMap(kind -> profile.of(kind).values.list().stream()).toList();
  }

  boolean hasMoreThanItsExamples(Kind... kinds) {
    return Stream.of(kinds).map(kind -> profile.of(kind).values).anyMatch(FirstValues::hasMore);
  }

  /** Whether the last word of its name matches, as that of {@code CustomerID} does {@code id}. */
  boolean isNamed(Pattern lastWord) {
    String[] words = Text.lower(CAMEL_HUMP.matcher(name).replaceAll(" ")).split("[^\\p{L}#]+", 0);
    return words.length > 0 && lastWord.matcher(words[words.length - 1]).matches();
  }

  /** A value with its file and line. The caller knows that there is one. */
  String cite(@Nullable Witness witness) {
    return SourceFile.cite(Objects.requireNonNull(witness), files);
  }

  Remedy as(Type type) {
    return Remedy.type(name, type);
  }

  /** Makes the listed values of those kinds null in this column. */
  List<String> nullValues(Kind... kinds) {
    return examples(kinds).stream().map(value -> name + ":" + value).toList();
  }

  /** Plain text, which keeps the question's other answers for a job that needs them. */
  Verdict textDespite(Question question) {
    return Verdict.of(Type.STRING)
        .orElse(
            question.remedies().stream()
                .filter(remedy -> !remedy.equals(as(Type.STRING)))
                .toList());
  }

  /** Adds the answer that is always open. */
  Question orText(Question question) {
    return question.answer("to treat the column as text", as(Type.STRING));
  }

  /** What making the values of those kinds null would cost, or null if they mean just that. */
  @Nullable String lossOfNulling(Kind... kinds) {
    return MissingWords.areAll(examples(kinds)) ? null : MissingWords.LOSS;
  }

  /** Adds the answers for values that are not of the type that the others are. */
  Question aboutStrangers(Question question, Type type, Kind... strangers) {
    List<String> nullValues = nullValues(strangers);
    long count = profile.count(strangers);
    Question answered =
        count < values() && !nullValues.isEmpty()
            ? question.answer(
                nullValues.size() > 1
                    ? "if such values mean \"missing\""
                    : "if it means \"missing\"",
                Remedy.of("nullValue", nullValues.size() == 1 ? nullValues.get(0) : nullValues),
                lossOfNulling(strangers))
            : question;
    return orText(
        answered.orSkipIf(hasMoreThanItsExamples(strangers) && 2 * count <= values(), as(type)));
  }
}

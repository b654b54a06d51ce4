package howdah.read.line;

import howdah.format.csv.Line;
import howdah.text.Text;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** What columns are called, for telling a header from a row where both are text. */
final class CommonNames {
  /** Words that are seldom values, and so speak for a header wherever they stand. */
  private static final Set<String> SURE =
      wordsIn(
          "id name first last title description type category status code key value label text word"
              + " date time timestamp year month city country state region address email phone url"
              + " user customer product item amount price quantity count score note notes comment");

  /** Words that name columns more often than they are values, which is enough for a first line. */
  private static final Set<String> LIKELY =
      wordsIn(
          """
          account action actor airline airport album alias animal answer area article artist attribute author bank body book branch
          brand breed building business buyer campaign capital channel child class client club col color colour column company content
          continent county course currency data day definition department dept desc destination detail device director district division
          doc document domain driver employee entry event example family feature field file firm firstname flag folder food format from
          fruit fullname gender genre good grade group header host icon image industry ingredient input job keyword kind lang language
          lastname left letter level line link location login mail make manager mark market member memo message method mode model module
          movie msg nation nationality nickname num number object office option order org origin output owner page pair parent part path
          person pet phrase place plan platform player position priority project property province publisher pupil query question rank
          reason recipient ref remark result right role room route row school season section sector segment seller sender sentence series
          service sex shop site size skill sku song source speaker species sport src stage station step store street string student
          subject summary supplier surname symbol tag target task teacher team term ticker to token topic town translation txt unit
          username val variable vendor venue version warehouse weekday zone
          abteilung adresse artikel beschreibung bezeichnung firma kategorie kunde land nachname ort produkt stadt strasse typ vorname
          apellido categoria ciudad cidade citta cliente descripcion nom nombre nome pais pays prenom producto produit ville naam plaats
          """);

  private static final Pattern IDENTIFIER =
      Pattern.compile("\\p{L}\\w*(_\\w+)+|\\p{Ll}+(\\p{Lu}\\w*)+");

  private CommonNames() {}

  private static Set<String> wordsIn(String text) {
    return Set.of(StringUtils.split(text));
  }

  static boolean isSureName(String cell) {
    String[] words = Text.lower(cell).split("[ _.-]", -1);
    return words.length <= 3 && SURE.contains(words[words.length - 1]);
  }

  /** Whether neither its words nor its style set the cell apart from the values below it. */
  static boolean couldBeAValue(String cell, List<String> below) {
    return !isLikely(cell)
        && (below.isEmpty()
            || below.stream().map(CommonNames::styleOf).anyMatch(styleOf(cell)::equals));
  }

  private static boolean isLikely(String cell) {
    String[] words = StringUtils.splitByCharacterTypeCamelCase(StringUtils.stripAccents(cell));
    return cell.matches("[A-Za-z]\\d?|[a-z]{2}")
        || (words.length <= 5
            && Stream.of(words)
                .map(Text::lower)
                .flatMap(word -> Stream.of(word, Strings.CS.removeEnd(word, "s")))
                .anyMatch(word -> SURE.contains(word) || LIKELY.contains(word)));
  }

  private static List<Boolean> styleOf(String cell) {
    return List.of(
        IDENTIFIER.matcher(cell).matches(),
        cell.chars().anyMatch(Character::isDigit),
        cell.chars().anyMatch(Character::isLowerCase),
        Character.isLowerCase(cell.charAt(0)),
        Line.wordsIn(cell) > 2);
  }
}

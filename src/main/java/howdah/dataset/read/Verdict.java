package howdah.dataset.read;

import howdah.mapreduce.row.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one column of the table holds, judged from its profile in every file.
 *
 * @param kind {@code NUMBER}, {@code DATE}, {@code TEXT}, or {@code EMPTY} if it has no values
 * @param ways for each file, how its numbers or dates are read
 * @param doubt why a column that looks like numbers or dates could not be read as them
 */
record Verdict(Cell.Kind kind, List<Way> ways, @Nullable String doubt) {
  /** The column in one file, with the ways that the file as a whole suggests. */
  record Part(Profile profile, Optional<Way> numberWay, Optional<Way> dateWay) {}

  /** With a given type, cells that break it have been kept out of the profiles. */
  static Verdict of(String name, Optional<Type> given, List<Part> parts) {
    if (given.isPresent()) {
      return given.get() == Type.STRING
          ? text(parts, null)
          : read(name, given.get() == Type.DATE ? Cell.Kind.DATE : Cell.Kind.NUMBER, parts);
    }
    List<Profile> profiles = parts.stream().map(Part::profile).toList();
    if (profiles.stream().noneMatch(profile -> profile.used)) {
      return new Verdict(Cell.Kind.EMPTY, text(parts, null).ways, null);
    }
    long numeric = sum(profiles, profile -> profile.numeric);
    if (numeric == 0 || 2 * numeric < sum(profiles, profile -> profile.values)) {
      return text(parts, null);
    }
    Optional<Witness> codeLike = first(profiles, profile -> profile.codeLike);
    if (codeLike.isPresent() && isCode(profiles)) {
      return text(parts, null);
    }
    Cell.Kind kind =
        sum(profiles, profile -> profile.dates.count)
                > sum(profiles, profile -> profile.numbers.count)
            ? Cell.Kind.DATE
            : Cell.Kind.NUMBER;
    Optional<Witness> stranger = first(profiles, profile -> profile.of(kind).stranger);
    if (stranger.isPresent()) {
      boolean anyRead = sum(profiles, profile -> profile.of(kind).count) > 0;
      String what =
          !anyRead
              ? "neither a number nor a date with a four-digit year"
              : kind == Cell.Kind.DATE ? "not a date" : "not a number";
      return text(
          parts,
          "%s is %s. If it means \"missing\", set nullValue to it; to treat the column as text, set type=%s:string."
              .formatted(stranger.get(), what, name));
    }
    if (codeLike.isPresent()) {
      return text(
          parts,
          "%s has a leading zero or plus, but the values are not codes of one length. Set type=%2$s:string for codes, or type=%2$s:decimal for numbers."
              .formatted(codeLike.get(), name));
    }
    return read(name, kind, parts);
  }

  /** Settles the way to read a column whose values are all numbers, or all dates. */
  private static Verdict read(String name, Cell.Kind kind, List<Part> parts) {
    String options =
        kind == Cell.Kind.NUMBER
            ? "decimal=point or decimal=comma"
            : "dateOrder=dmy or dateOrder=mdy";
    List<Way> ways = new ArrayList<>();
    Map<Character, Witness> currencies = new LinkedHashMap<>();
    for (Part part : parts) {
      Profile.Evidence evidence = part.profile().of(kind);
      Optional<Way> ofFile = kind == Cell.Kind.NUMBER ? part.numberWay() : part.dateWay();
      if (evidence.onlyFirst != null && evidence.onlySecond != null) {
        return text(
            parts,
            "%s and %s cannot be read in the same way. Correct one, or set %s, with a type for the column and onBadRow=skip."
                .formatted(evidence.onlyFirst, evidence.onlySecond, options));
      } else if (evidence.onlyFirst != null || evidence.onlySecond != null) {
        ways.add(evidence.onlyFirst != null ? Way.FIRST : Way.SECOND);
      } else if (ofFile.isEmpty() && evidence.ambiguous != null) {
        return text(
            parts, "%s can be read in two ways. Set %s.".formatted(evidence.ambiguous, options));
      } else {
        ways.add(ofFile.orElse(Way.FIRST));
      }
      part.profile().currencies.forEach(currencies::putIfAbsent);
    }
    if (currencies.size() > 1) {
      List<Witness> amounts = List.copyOf(currencies.values());
      return text(
          parts,
          "%s and %s are in different currencies. Give the currency a column of its own, or set type=%s:string."
              .formatted(amounts.get(0), amounts.get(1), name));
    }
    return new Verdict(kind, ways, null);
  }

  private static Verdict text(List<Part> parts, @Nullable String doubt) {
    return new Verdict(
        Cell.Kind.TEXT,
        parts.stream().map(part -> part.numberWay().orElse(Way.FIRST)).toList(),
        doubt);
  }

  private static boolean isCode(List<Profile> profiles) {
    int longest = profiles.stream().mapToInt(profile -> profile.mostDigits).max().orElseThrow();
    return longest > 0 && profiles.stream().allMatch(profile -> profile.fewestDigits >= longest);
  }

  private static long sum(List<Profile> profiles, ToLongFunction<Profile> count) {
    return profiles.stream().mapToLong(count).sum();
  }

  private static Optional<Witness> first(
      List<Profile> profiles, Function<Profile, @Nullable Witness> witness) {
    return profiles.stream().map(witness).filter(Objects::nonNull).findFirst();
  }
}

package howdah.engine.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Value;
import howdah.testing.Dice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TokenizerTest {
  private static List<String> tokens(Tokenizer tokenizer, String text) throws IOException {
    List<String> tokens = new ArrayList<>();
    TokenCounts counts =
        new TokenCounts(
            1 << 20,
            (token, count) ->
                tokens.addAll(
                    Collections.nCopies((int) count, new String(token.toArray(), UTF_8))));
    byte[] padded = ("a" + text + "b").getBytes(UTF_8);
    tokenizer.split(padded, 1, padded.length - 1, new ByteLanes(), counts);
    counts.flush();
    return tokens;
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(each -> !each.isEmpty())
        .toList();
  }

  @Property(seed = "1", tries = 5000)
  @SuppressWarnings("StringSplitter") // Its oddities are what keepEmpty promises.
  void tokensAreThoseOfTheObviousRegularExpressions(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    String text =
        String.join(
            "",
            dice.some(
                0,
                6,
                () ->
                    dice.text(5)
                        + dice.pick(
                            "",
                            "",
                            "plainword",
                            "a-word-of-over-sixteen-bytes",
                            "\u0085",
                            "\u2003",
                            "\u3000",
                            "\u001F",
                            "\u200B",
                            "\u0301",
                            "\u000B")));

    assertThat(tokens(Tokenizer.whitespace(true), text))
        .containsExactlyInAnyOrder(text.split("\\p{IsWhite_Space}+"));
    assertThat(tokens(Tokenizer.whitespace(false), text))
        .containsExactlyInAnyOrderElementsOf(matches("\\P{IsWhite_Space}+", text));
    assertThat(tokens(Tokenizer.space(true), text)).containsExactlyInAnyOrder(text.split(" "));
    assertThat(tokens(Tokenizer.space(false), text))
        .containsExactlyInAnyOrderElementsOf(matches("[^ ]+", text));
    assertThat(tokens(Tokenizer.letters(), text))
        .containsExactlyInAnyOrderElementsOf(matches("[\\p{L}\\p{M}]+", text));
    assertThat(tokens(Tokenizer.matchesOf("[^ a😀]*"), text))
        .containsExactlyInAnyOrderElementsOf(matches("[^ a😀]+", text));
  }

  @Test
  void cleaningIsTheSameInEveryLocaleAndScript() {
    WordRules rules = new WordRules(true, "-", List.of("The"), 2);

    List<String> kept =
        Stream.of("TITLE,", "the", "Well-Read!", "***", "я", "हिन्दी")
            .map(new Value()::setText)
            .filter(rules::clean)
            .map(Value::text)
            .toList();

    assertThat(kept).containsExactly("title", "well-read", "हिन्दी");
  }
}

package howdah.engine.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Dice;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TokenCountsTest {
  @Property(seed = "2", tries = 100)
  void countsAgreeWithAHashMapUnderAnyBoundOnMemory(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    Map<String, Long> expected = new HashMap<>();
    Map<String, Long> counted = new HashMap<>();
    TokenCounts counts =
        new TokenCounts(
            1L << (14 + dice.below(8)),
            (key, count) -> counted.merge(new String(key.toArray(), UTF_8), count, Long::sum));

    for (String word :
        dice.some(0, 5000, () -> dice.pick("", "\0", "a shared prefix") + dice.text(4))) {
      byte[] padded = ("<" + word + dice.text(9)).getBytes(UTF_8);
      counts.add(padded, 1, 1 + word.getBytes(UTF_8).length);
      expected.merge(word, 1L, Long::sum);
    }
    counts.flush();

    assertThat(counted).isEqualTo(expected);
  }
}

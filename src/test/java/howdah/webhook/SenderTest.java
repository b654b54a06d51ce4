package howdah.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "120 | PT2M",
        "172800 | PT48H",
        "Tue, 01 Jan 2030 01:00:00 GMT | PT1H",
        "soon | PT0S"
      })
  void retryAfterIsSecondsOrADate(String header, Duration pause) {
    assertThat(Sender.pauseAskedBy(header, Instant.parse("2030-01-01T00:00:00Z"))).isEqualTo(pause);
  }
}

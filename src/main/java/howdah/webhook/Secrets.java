package howdah.webhook;

import static java.util.stream.Collectors.joining;

import howdah.work.Database;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** The secret with which each owner's webhooks are signed. It is made when it is first needed. */
@Singleton
class Secrets {
  private static final String PREFIX = "whsec_";
  private static final int BYTES = 32;

  /** How long a replaced secret still signs too, so that receivers can switch without a gap. */
  private static final Duration OVERLAP = Duration.ofHours(24);

  private final SecureRandom random = new SecureRandom();
  private final Database database;

  Secrets(Database database) {
    this.database = database;
  }

  String current(String owner) {
    return inForce(owner).get(0);
  }

  String replace(String owner) {
    String secret = make();
    database.update(
        """
        insert into webhook_secret (owner, secret) values (?, ?) on conflict (owner)
        do update set secret = excluded.secret, previous = webhook_secret.secret, made_at = now()""",
        owner,
        secret);
    return secret;
  }

  /** The value of the header {@code webhook-signature}. */
  String sign(String owner, String messageId, long timestamp, String body) {
    String content = messageId + "." + timestamp + "." + body;
    return inForce(owner).stream()
        .map(secret -> Base64.getDecoder().decode(secret.substring(PREFIX.length())))
        .map(
            key ->
                "v1,"
                    + Base64.getEncoder()
                        .encodeToString(
                            new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(content)))
        .collect(joining(" "));
  }

  /** The secrets that sign the owner's messages, newest first. It makes one if there is none. */
  private List<String> inForce(String owner) {
    database.update(
        "insert into webhook_secret (owner, secret) values (?, ?) on conflict do nothing",
        owner,
        make());
    return database
        .query(
            "select secret, case when made_at > "
                + Database.ago(OVERLAP)
                + " then previous end from webhook_secret where owner = ?",
            row -> Stream.of(row.getString(1), row.getString(2)).filter(Objects::nonNull).toList(),
            owner)
        .get(0);
  }

  private String make() {
    byte[] key = new byte[BYTES];
    random.nextBytes(key);
    return PREFIX + Base64.getEncoder().encodeToString(key);
  }
}

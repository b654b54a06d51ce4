package howdah.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Unguessable ids, and hashes that identify content. */
public final class Ids {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Ids() {}

  public static String next(String prefix) {
    byte[] random = new byte[14];
    RANDOM.nextBytes(random);
    return prefix + "_" + HexFormat.of().formatHex(random);
  }

  /** SHA-256 over the parts, each a byte array or else taken as its text. */
  public static String hash(@Nullable Object... parts) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (Object part : parts) {
      byte[] bytes = part instanceof byte[] array ? array : String.valueOf(part).getBytes(UTF_8);
      digest.update(
          ByteBuffer.allocate(Integer.BYTES).putInt(part == null ? -1 : bytes.length).array());
      digest.update(bytes);
    }
    return hex(digest);
  }

  /** Finishes the digest. */
  public static String hex(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }
}

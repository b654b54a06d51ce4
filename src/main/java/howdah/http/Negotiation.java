package howdah.http;

import howdah.text.Text;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.StringUtils;

/** What a client's {@code Accept} and {@code Accept-Encoding} headers ask for. */
public final class Negotiation {
  private static final Pattern QUALITY = Pattern.compile(";\\s*q=(\\d*\\.?\\d+)");
  private static final int BUFFER = 64 << 10;

  private Negotiation() {}

  /** The choice whose media type the client prefers. On a tie, or if it accepts none, the first. */
  public static <T> T choose(
      RoutingContext request, List<T> choices, Function<T, String> mediaType) {
    Map<String, Double> liked = qualities(RequestPreparation.accept(request));
    ToDoubleFunction<T> quality =
        choice -> {
          String type = mediaType.apply(choice);
          return qualityOf(liked, type, StringUtils.substringBefore(type, '/') + "/*", "*/*");
        };
    return choices.stream()
        .reduce(
            (best, next) -> quality.applyAsDouble(next) > quality.applyAsDouble(best) ? next : best)
        .orElseThrow();
  }

  /** A 200 response whose body is compressed as it is written, if the client accepts gzip. */
  public static Response.ResponseBuilder ok(
      RoutingContext request, String mediaType, StreamingOutput body) {
    String encodings =
        String.join(",", request.request().headers().getAll(HttpHeaders.ACCEPT_ENCODING));
    boolean packs = qualityOf(qualities(encodings), "gzip", "*") > 0;
    return Response.ok(packs ? packing(body) : body, mediaType)
        .header(HttpHeaders.VARY, "Accept, Accept-Encoding")
        .header(HttpHeaders.CONTENT_ENCODING, packs ? "gzip" : null);
  }

  /** Uses gzip's fastest level, since the rows are compressed anew for each call. */
  private static StreamingOutput packing(StreamingOutput body) {
    GzipParameters quick = new GzipParameters();
    quick.setCompressionLevel(Deflater.BEST_SPEED);
    quick.setBufferSize(BUFFER);
    return out -> {
      try (OutputStream packed =
          new GzipCompressorOutputStream(CloseShieldOutputStream.wrap(out), quick)) {
        body.write(packed);
      }
    };
  }

  /** The quality of the first of {@code names} that is listed. Pass the most specific first. */
  private static double qualityOf(Map<String, Double> listed, String... names) {
    return Stream.of(names).map(listed::get).filter(Objects::nonNull).findFirst().orElse(0.0);
  }

  private static Map<String, Double> qualities(String header) {
    Map<String, Double> qualities = new HashMap<>();
    for (String entry : StringUtils.split(Text.lower(header), ',')) {
      Matcher quality = QUALITY.matcher(entry);
      qualities.put(
          StringUtils.substringBefore(entry, ';').strip(),
          quality.find() ? Double.parseDouble(quality.group(1)) : 1);
    }
    return qualities;
  }
}

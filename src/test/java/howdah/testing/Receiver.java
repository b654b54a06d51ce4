package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.HmacUtils;

/** Takes webhooks on loopback. */
public final class Receiver implements AutoCloseable {
  public record Delivery(String path, String id, String timestamp, String signature, String body) {
    public boolean isSignedWith(String secret) {
      byte[] key = Base64.getDecoder().decode(secret.substring("whsec_".length()));
      byte[] hash = new HmacUtils("HmacSHA256", key).hmac(id + "." + timestamp + "." + body);
      return List.of(signature.split(" "))
          .contains("v1," + Base64.getEncoder().encodeToString(hash));
    }
  }

  /** In place of a status, it says that the call is never answered. */
  public static final int SILENCE = 0;

  public final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  /** It answers with these statuses in turn, and then goes on with the last. */
  public Receiver(int... statuses) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          int status = statuses[Math.min(deliveries.size(), statuses.length - 1)];
          Headers headers = exchange.getRequestHeaders();
          deliveries.add(
              new Delivery(
                  exchange.getRequestURI().getPath(),
                  headers.getFirst("webhook-id"),
                  headers.getFirst("webhook-timestamp"),
                  headers.getFirst("webhook-signature"),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          if (status != SILENCE) {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
          }
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
  }

  /** The request, which now asks for a webhook here. */
  public ObjectNode notifying(ObjectNode request) {
    request.putObject("notify").put("url", url());
    return request;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}

package howdah;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Access tokens, from a provider that the test runs on loopback. */
class OidcIT {
  private final RsaJsonWebKey signing = newKey("first");
  private final HttpServer provider =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final String issuer = "http://localhost:" + provider.getAddress().getPort();
  private final long now = Instant.now().getEpochSecond();
  private final ObjectNode claims =
      Client.JSON
          .createObjectNode()
          .put("iss", issuer)
          .put("aud", "howdah")
          .put("sub", "sandbox")
          .put("iat", now - 600)
          .put("exp", now + 600);

  private volatile boolean providerIsUp = true;

  OidcIT() throws IOException, JoseException {
    provider.createContext(
        "/",
        exchange -> {
          String discovery =
              Client.parse(
                      "{issuer: '%1$s', jwks_uri: '%1$s/keys', token_endpoint: '%1$s/token'}"
                          .formatted(issuer))
                  .toString();
          byte[] body =
              (exchange.getRequestURI().getPath().equals("/keys")
                      ? new JsonWebKeySet(signing).toJson()
                      : discovery)
                  .getBytes(UTF_8);
          exchange.sendResponseHeaders(providerIsUp ? 200 : 502, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    provider.start();
  }

  @AfterEach
  void stopProvider() {
    provider.stop(0);
  }

  private Replica service(String ownerClaim) {
    return new Replica(
            Sandbox.shared(),
            "oidc",
            "HOWDAH_OIDC_ENABLED=true",
            "HOWDAH_OIDC_ISSUER=" + issuer,
            "HOWDAH_OIDC_AUDIENCE=howdah",
            "HOWDAH_OIDC_OWNER_CLAIM=" + ownerClaim)
        .ready();
  }

  @Test
  void aTokensSubjectIsAnOwnerOfItsOwn() throws JoseException {
    try (Replica oidc = service("")) {
      String url = oidc.client().url();
      String byKey = "datasets/" + id(oidc.client().text("a\n"));

      String byToken = "datasets/" + id(new Client(url, sign(claims, signing)).text("b\n"));

      new Client(url, sign(claims.deepCopy().put("preferred_username", "renamed"), signing))
          .get(byToken)
          .expect(200);
      oidc.client().get(byToken).expect(404);
      for (String subject : List.of("sandbox", "key:sandbox")) {
        new Client(url, sign(claims.deepCopy().put("sub", subject), signing))
            .get(byKey)
            .expect(404);
      }
      for (String token :
          List.of(
              sign(claims.deepCopy().put("aud", "another"), signing),
              sign(claims.deepCopy().put("iss", issuer + "/another"), signing),
              sign(claims.deepCopy().put("exp", now - 300), signing),
              sign(claims.deepCopy().without("sub"), signing),
              sign(claims.deepCopy().without("aud"), signing),
              sign(claims, newKey("first")),
              "opaque")) {
        new Client(url, token).get("jobs").isProblem(401, "UNAUTHENTICATED");
      }
    }
  }

  @Test
  void aTeamSharesItsWorkByTheClaimThatTheOperatorNames() throws JoseException {
    try (Replica oidc = service("team")) {
      String url = oidc.client().url();
      claims.put("team", "reports");
      String made = "datasets/" + id(new Client(url, sign(claims, signing)).text("b\n"));

      new Client(url, sign(claims.deepCopy().put("sub", "colleague"), signing))
          .get(made)
          .expect(200);
      new Client(url, sign(claims.deepCopy().put("team", "other"), signing)).get(made).expect(404);
      new Client(url, sign(claims.deepCopy().without("team"), signing))
          .get(made)
          .isProblem(401, "UNAUTHENTICATED");
    }
  }

  @Test
  void aProviderThatIsAwayIsAnOutageAndNotABadToken() throws JoseException {
    providerIsUp = false;
    try (Replica oidc = service("")) {
      String url = oidc.client().url();
      Client known = new Client(url, sign(claims, signing));

      known.get("jobs").isProblem(503, "BACKEND_UNAVAILABLE", "OIDC provider");
      new Client(url, "mistyped-key").get("jobs").isProblem(401, "UNAUTHENTICATED");
      oidc.client().get("jobs").expect(200);

      providerIsUp = true;
      known.get("jobs").expect(200);

      provider.stop(0);
      known.get("jobs").expect(200);
      new Client(url, sign(claims, newKey("second")))
          .get("jobs")
          .isProblem(503, "BACKEND_UNAVAILABLE", "OIDC provider");
    }
  }

  private static RsaJsonWebKey newKey(String id) throws JoseException {
    RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
    key.setKeyId(id);
    return key;
  }

  private static String sign(JsonNode claims, RsaJsonWebKey key) throws JoseException {
    JsonWebSignature token = new JsonWebSignature();
    token.setPayload(claims.toString());
    token.setKey(key.getPrivateKey());
    token.setKeyIdHeaderValue(key.getKeyId());
    token.setAlgorithmHeaderValue("RS256");
    return token.getCompactSerialization();
  }
}

package howdah.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Owners;
import howdah.settings.Settings;
import howdah.text.Text;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.OIDCException;
import io.quarkus.oidc.TenantIdentityProvider;
import io.quarkus.oidc.common.runtime.OidcEndpointAccessException;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import io.vertx.core.VertxException;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import jakarta.json.JsonString;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the owner of every call that reaches a resource, from a key or an OIDC token. Owners are
 * stored as {@code key:NAME} or {@code oidc:ISSUER NAME}, so the two kinds never meet.
 */
@Startup
@Singleton
public class Authentication {
  private static final String OWNER = "howdah.owner";
  private static final String SUBJECT = "howdah.subject";
  private static final Pattern BEARER = Pattern.compile("(?i:bearer) +(\\S+) *");

  private static final Pattern DOUBLE_BEARER = Pattern.compile("(?i)bearer +bearer ");

  private static final List<Class<?>> PROVIDER_FAILURES =
      List.of(
          OIDCException.class,
          OidcEndpointAccessException.class,
          IOException.class,
          TimeoutException.class,
          VertxException.class);

  private final BearerKeys keys;
  private final String ownerClaim;
  private final @Nullable TenantIdentityProvider tokens;

  Authentication(Settings settings, Instance<TenantIdentityProvider> tokens) {
    keys = new BearerKeys(settings.keys().orElse(List.of()));
    ownerClaim = settings.oidc().ownerClaim();
    this.tokens = settings.oidc().enabled() ? tokens.get() : null;
  }

  public static String owner(RoutingContext request) {
    return requireNonNull(request.get(OWNER));
  }

  /** The token's subject, or else the owner's name. */
  public static String subject(RoutingContext request) {
    return Text.storable(request.get(SUBJECT, Owners.shown(owner(request))));
  }

  /** Filters are made before the settings are read, so this one gets its bean on each call. */
  static class Filter {
    private final Provider<Authentication> authentication;

    Filter(Provider<Authentication> authentication) {
      this.authentication = authentication;
    }

    @ServerRequestFilter(preMatching = true)
    Uni<Void> filter(RoutingContext request) {
      return authentication.get().authenticate(request);
    }
  }

  private Uni<Void> authenticate(RoutingContext request) {
    String header = requireNonNullElse(request.request().getHeader(HttpHeaders.AUTHORIZATION), "");
    Matcher bearer = BEARER.matcher(header);
    if (DOUBLE_BEARER.matcher(header).lookingAt()) {
      throw new HowdahException(
          ErrorCode.UNAUTHENTICATED,
          "The header has the word Bearer twice. In Swagger UI, paste the key alone.");
    } else if (!bearer.matches()) {
      throw new HowdahException(
          ErrorCode.UNAUTHENTICATED, "Send a key in the header \"Authorization: Bearer KEY\".");
    }
    return keys.ownerOf(bearer.group(1))
        .map(Uni.createFrom()::item)
        .orElseGet(() -> ownerOfToken(bearer.group(1), request))
        .invoke(owner -> request.put(OWNER, owner))
        .replaceWithVoid();
  }

  private Uni<String> ownerOfToken(String token, RoutingContext request) {
    HowdahException refusal =
        new HowdahException(ErrorCode.UNAUTHENTICATED, "The key or token is not valid.");
    if (tokens == null || StringUtils.countMatches(token, '.') < 2) {
      return Uni.createFrom().failure(refusal);
    }
    return tokens
        .authenticate(new AccessTokenCredential(token))
        .map(identity -> (JsonWebToken) identity.getPrincipal())
        .onFailure()
        .transform(
            failure ->
                isProviderAway(failure)
                    ? HowdahException.unavailable(
                        "The OIDC provider is unavailable, so the token cannot be checked.",
                        failure)
                    : refusal)
        .invoke(
            checked ->
                Optional.ofNullable(checked.getSubject())
                    .ifPresent(subject -> request.put(SUBJECT, subject)))
        .map(this::ownerOf);
  }

  /** The claim may be a list of one value. With several, the owner could vary between calls. */
  private String ownerOf(JsonWebToken token) {
    Object claim = token.getClaim(ownerClaim);
    Object value =
        claim instanceof Collection<?> list && list.size() == 1 ? list.iterator().next() : claim;
    String name =
        value instanceof JsonString json
            ? json.getString()
            : value instanceof String text ? text : "";
    if (name.isBlank() || !Text.storable(name).equals(name)) {
      throw new HowdahException(
          ErrorCode.UNAUTHENTICATED,
          "The token needs the claim "
              + Messages.quote(ownerClaim)
              + ", with one string, to say who its owner is.");
    }
    return "oidc:" + token.getIssuer() + " " + name;
  }

  /** Whether it was fetching the provider's description or keys that failed, and not the token. */
  private static boolean isProviderAway(Throwable failure) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    return causes.stream().noneMatch(InvalidJwtException.class::isInstance)
        && causes.stream()
            .anyMatch(cause -> PROVIDER_FAILURES.stream().anyMatch(type -> type.isInstance(cause)));
  }
}

package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the line that docs/api.md draws. */
class PublicApiTest {
    private static final Pattern OURS = Pattern.compile("dev\\.kindling\\.[\\w.]+");
    private static final Pattern APPLICATIONS =
            Pattern.compile("dev\\.kindling(\\.(lambda|types|metrics|testing))?\\.[A-Z]\\w*");
    private static final Pattern ALSO_NAMED = Pattern.compile(
            "dev\\.kindling\\.((plan|source)\\.\\w+|tree\\.Rule|scheduler\\.ResultStream|query\\.Backend)");

    @Test
    void noPublicSignatureNamesAnInternalClass() throws IOException {
        List<Executable> signatures = new ArrayList<>();
        for (ClassPath.ClassInfo found :
                ClassPath.from(Session.class.getClassLoader()).getAllClasses()) {
            if (APPLICATIONS.matcher(found.getName()).lookingAt()
                    && Modifier.isPublic(found.load().getModifiers())) {
                signatures.addAll(List.of(found.load().getDeclaredMethods()));
                signatures.addAll(List.of(found.load().getDeclaredConstructors()));
            }
        }
        assertThat(signatures)
                .filteredOn(member -> Modifier.isPublic(member.getModifiers()))
                .hasSizeGreaterThan(1000)
                .extracting(Executable::toGenericString)
                .filteredOn(PublicApiTest::namesAnInternal)
                .isEmpty();
    }

    private static boolean namesAnInternal(String signature) {
        return OURS.matcher(signature)
                .results()
                .map(MatchResult::group)
                .anyMatch(name -> !APPLICATIONS.matcher(name).lookingAt()
                        && !ALSO_NAMED.matcher(name).lookingAt());
    }
}

package dev.kindling.analyzer;

import com.google.common.collect.ImmutableMap;
import dev.kindling.builtin.cast.Casts;
import dev.kindling.builtin.collection.LambdaSteps;
import dev.kindling.error.KindlingException;
import dev.kindling.function.FunctionDefinition;
import dev.kindling.plan.Call;
import dev.kindling.plan.Cast;
import dev.kindling.plan.Expression;
import dev.kindling.plan.HigherOrderCall;
import dev.kindling.plan.Lambda;
import dev.kindling.plan.LambdaVariable;
import dev.kindling.plan.Notation;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.plan.UnresolvedLambda;
import dev.kindling.tree.Trees;
import dev.kindling.types.ArrayType;
import dev.kindling.types.DataType;
import dev.kindling.types.MapType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructField;
import dev.kindling.types.StructType;
import dev.kindling.vector.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Resolves calls of higher-order functions, whose lambdas get their types from the other arguments. */
final class LambdaResolver {
    /** What the reference says of each higher-order function. */
    static final ImmutableMap<String, FunctionDefinition.Documentation> FUNCTIONS =
            ImmutableMap.<String, FunctionDefinition.Documentation>builder()
                    .put(
                            "transform",
                            doc(
                                    "An array of a lambda's results for each element, and its index if asked for.",
                                    "transform(array(4, 5), (x, i) -> x * i)",
                                    "[0, 5]"))
                    .put(
                            "filter",
                            doc("The elements for which a lambda is true.", "filter(array(4, 5), x -> x > 4)", "[5]"))
                    .put(
                            "exists",
                            doc("Whether a lambda is true for any element.", "exists(array(4, 5), x -> x > 4)", "true"))
                    .put(
                            "forall",
                            doc(
                                    "Whether a lambda is true for all elements.",
                                    "forall(array(4, 5), x -> x > 4)",
                                    "false"))
                    .put(
                            "aggregate",
                            doc(
                                    "Merges each element into a state, and may then finish it.",
                                    "aggregate(array(4, 5), 0, (s, x) -> s + x, s -> -s)",
                                    "-9"))
                    .put("reduce", doc("The same as `aggregate`.", "reduce(array(4, 5), 1, (s, x) -> s * x)", "20"))
                    .put(
                            "zip_with",
                            doc(
                                    "A lambda's results for the pairs of two arrays, the shorter padded with nulls.",
                                    "zip_with(array(4, 5), array(1), (a, b) -> a + b)",
                                    "[5, NULL]"))
                    .put(
                            "map_filter",
                            doc(
                                    "The entries for which a lambda is true.",
                                    "map_filter(map(1, 4, 2, 5), (k, v) -> v > 4)",
                                    "{2 -> 5}"))
                    .put(
                            "transform_keys",
                            doc(
                                    "A map with each key replaced by a lambda's result.",
                                    "transform_keys(map(1, 4), (k, v) -> k + v)",
                                    "{5 -> 4}"))
                    .put(
                            "transform_values",
                            doc(
                                    "A map with each value replaced by a lambda's result.",
                                    "transform_values(map(1, 4), (k, v) -> k + v)",
                                    "{1 -> 5}"))
                    .put(
                            "map_zip_with",
                            doc(
                                    "A lambda's result for each key of either map and its two values.",
                                    "map_zip_with(map(1, 4), map(1, 5), (k, a, b) -> a + b)",
                                    "{1 -> 9}"))
                    .buildOrThrow();

    private final UnresolvedCall call;
    private final ExpressionResolver resolver;

    private LambdaResolver(UnresolvedCall call, ExpressionResolver resolver) {
        this.call = call;
        this.resolver = resolver;
    }

    private static FunctionDefinition.Documentation doc(String doc, String example, String result) {
        return new FunctionDefinition.Documentation(doc, example, result);
    }

    /** Nothing, if the call is of no higher-order function. */
    static Optional<Expression> resolve(UnresolvedCall call, ExpressionResolver resolver) {
        String name = call.name().toLowerCase(Locale.ROOT);
        boolean isHigherOrder = FUNCTIONS.containsKey(name)
                || (name.equals("array_sort") && call.arguments().size() == 2);
        if (isHigherOrder) {
            return Optional.of(new LambdaResolver(call, resolver).resolve(name));
        } else if (call.arguments().stream().anyMatch(UnresolvedLambda.class::isInstance)) {
            throw new KindlingException(
                    "INVALID_LAMBDA_FUNCTION_CALL",
                    "`" + name + "` takes no lambda, in " + call.show(Notation.forNames()) + ".");
        }
        return Optional.empty();
    }

    private Expression resolve(String name) {
        boolean folds = name.equals("aggregate") || name.equals("reduce");
        int least = folds || name.endsWith("zip_with") ? 3 : 2;
        ScalarRewrites.requireCount(name, call.arguments(), least, folds ? 4 : least);
        return switch (name) {
            case "transform" -> transform(array(0), false);
            case "zip_with" -> transform(Call.of("arrays_zip", array(0), array(1)), true);
            case "filter" -> test(HigherOrderCall.Kind.FILTER, array(0));
            case "map_filter" -> test(HigherOrderCall.Kind.FILTER, map(0));
            case "exists" -> test(HigherOrderCall.Kind.EXISTS, array(0));
            case "forall" -> test(HigherOrderCall.Kind.FORALL, array(0));
            case "transform_keys" -> transformKeys(map(0));
            case "transform_values" -> transformValues(map(0));
            case "map_zip_with" -> transformValues(Call.of(LambdaSteps.named("map_zip"), List.of(map(0), map(1))));
            case "array_sort" -> sort(array(0));
            default -> fold(array(0));
        };
    }

    private Expression transform(Expression array, boolean spreads) {
        Lambda lambda = elementLambda(array, spreads, true);
        return new HigherOrderCall(
                HigherOrderCall.Kind.TRANSFORM,
                List.of(array, lambda),
                spreads,
                new ArrayType(lambda.type(), lambda.nullable()));
    }

    private Expression test(HigherOrderCall.Kind kind, Expression list) {
        boolean filters = kind == HigherOrderCall.Kind.FILTER;
        boolean spreads = list.type() instanceof MapType;
        Lambda lambda = elementLambda(list, spreads, filters);
        return new HigherOrderCall(
                kind,
                List.of(list, lambda.withBody(TypeChecks.condition(lambda.body()))),
                spreads,
                filters ? list.type() : SimpleType.BOOLEAN);
    }

    private Expression transformKeys(Expression map) {
        Lambda lambda = elementLambda(map, true, false);
        Lambda entry = lambda.withBody(
                StructRewrites.struct(List.of(lambda.body(), lambda.parameters().get(1))));
        return Call.of(
                "map_from_entries",
                new HigherOrderCall(
                        HigherOrderCall.Kind.TRANSFORM, List.of(map, entry), true, new ArrayType(entry.type(), false)));
    }

    /** {@code entries} is a map, or an array of structs that start with the key. */
    private Expression transformValues(Expression entries) {
        Lambda lambda = elementLambda(entries, true, false);
        LambdaVariable key = lambda.parameters().get(0);
        Lambda entry = lambda.withBody(StructRewrites.struct(List.of(key, lambda.body())));
        return new HigherOrderCall(
                HigherOrderCall.Kind.TRANSFORM,
                List.of(entries, entry),
                true,
                new MapType(key.type(), lambda.type(), lambda.nullable()));
    }

    private Expression sort(Expression array) {
        Lambda lambda = lambda(1, List.of(elementOf(array), elementOf(array)), 2);
        if (lambda.type() != SimpleType.INT) {
            throw mismatch("The comparator must give an INT, and gives "
                    + lambda.type().sql());
        }
        Expression order =
                lambda.nullable() ? Call.of(LambdaSteps.named("known_order"), List.of(lambda.body())) : lambda.body();
        return new HigherOrderCall(
                HigherOrderCall.Kind.ARRAY_SORT, List.of(array, lambda.withBody(order)), false, array.type());
    }

    private Expression fold(Expression array) {
        Expression zero = resolver.resolve(call.arguments().get(1));
        StructField state = new StructField("state", zero.type().asNullable(), true);
        Lambda merge = lambda(2, List.of(state, elementOf(array)), 2);
        if (merge.type() != SimpleType.NULL && !haveOneShape(merge.type(), zero.type())) {
            throw mismatch("The lambda must give the start value's type "
                    + zero.type().sql() + ", and gives " + merge.type().sql());
        }
        LambdaVariable last = new LambdaVariable(state.name(), state.dataType(), true);
        Lambda finish = call.arguments().size() == 4 ? lambda(3, List.of(state), 1) : new Lambda(List.of(last), last);
        List<Expression> arguments =
                List.of(array, zero, merge.withBody(Cast.implicit(merge.body(), state.dataType())), finish);
        return new HigherOrderCall(HigherOrderCall.Kind.AGGREGATE, arguments, false, finish.type());
    }

    /** Whether two types differ at most in the names of fields and in where nulls may be. */
    private static boolean haveOneShape(DataType a, DataType b) {
        if (a instanceof StructType x && b instanceof StructType y) {
            return x.size() == y.size()
                    && IntStream.range(0, x.size())
                            .allMatch(i -> haveOneShape(
                                    x.apply(i).dataType(), y.apply(i).dataType()));
        }
        return Casts.isElementwise(a, b) ? haveOneShape(Storage.elementType(a), Storage.elementType(b)) : a.equals(b);
    }

    private Lambda elementLambda(Expression list, boolean spreads, boolean offersIndex) {
        int position = call.arguments().size() - 1;
        if (spreads) {
            List<StructField> fields = ((StructType) Storage.elementType(list.type())).fieldList();
            return lambda(position, fields, fields.size());
        }
        StructField index = new StructField("index", SimpleType.INT, false);
        return lambda(position, offersIndex ? List.of(elementOf(list), index) : List.of(elementOf(list)), 1);
    }

    /** The lambda takes {@code least} or more of what is offered. A plain value is a lambda that uses none of it. */
    private Lambda lambda(int position, List<StructField> offered, int least) {
        Expression argument = call.arguments().get(position);
        if (!(argument instanceof UnresolvedLambda written)) {
            // No parameter that a user writes has such a name, so these hide none.
            List<String> unspoken =
                    IntStream.range(0, least).mapToObj(i -> "`" + i).toList();
            return new Lambda(variables(unspoken, offered), resolver.resolve(argument));
        }
        List<String> names = Trees.map(written.parameters(), name -> name.toLowerCase(Locale.ROOT));
        if (names.size() < least
                || names.size() > offered.size()
                || Set.copyOf(names).size() < names.size()) {
            throw new KindlingException(
                    "INVALID_LAMBDA_FUNCTION_CALL",
                    "The lambda must have " + least + (least < offered.size() ? " or " + offered.size() : "")
                            + " parameters of different names, in " + call.show(Notation.forNames()) + ".");
        }
        List<LambdaVariable> parameters = variables(written.parameters(), offered);
        Map<String, Expression> byName = new HashMap<>();
        parameters.forEach(parameter -> byName.put(parameter.name().toLowerCase(Locale.ROOT), parameter));
        return new Lambda(parameters, resolver.inLambda(byName).resolve(written.body()));
    }

    private static List<LambdaVariable> variables(List<String> names, List<StructField> offered) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new LambdaVariable(
                        names.get(i), offered.get(i).dataType(), offered.get(i).nullable()))
                .toList();
    }

    private static StructField elementOf(Expression array) {
        ArrayType type = (ArrayType) array.type();
        return new StructField("element", type.elementType(), type.containsNull());
    }

    private Expression array(int position) {
        return collection(position, new ArrayType(SimpleType.NULL, true));
    }

    private Expression map(int position) {
        return collection(position, new MapType(SimpleType.NULL, SimpleType.NULL, true));
    }

    private Expression collection(int position, DataType untyped) {
        Expression value = resolver.resolve(call.arguments().get(position));
        if (value.type() == SimpleType.NULL) {
            return Cast.implicit(value, untyped);
        } else if (value.type().getClass() != untyped.getClass()) {
            throw mismatch(
                    "Argument " + (position + 1) + " is " + value.type().sql() + ", which is no " + untyped.typeName());
        }
        return value;
    }

    private KindlingException mismatch(String problem) {
        return new KindlingException("DATATYPE_MISMATCH", problem + ", in " + call.show(Notation.forNames()) + ".");
    }
}

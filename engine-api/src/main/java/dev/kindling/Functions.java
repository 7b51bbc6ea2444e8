package dev.kindling;

import com.google.common.collect.Lists;
import dev.kindling.lambda.UDF0;
import dev.kindling.lambda.UDF1;
import dev.kindling.lambda.UDF2;
import dev.kindling.lambda.UDF3;
import dev.kindling.lambda.UDF4;
import dev.kindling.lambda.UDF5;
import dev.kindling.lambda.UDF6;
import dev.kindling.plan.CaseWhen;
import dev.kindling.plan.UnresolvedCall;
import dev.kindling.sql.SqlParser;
import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The built-in functions, under Spark's names. Import them statically. */
public final class Functions {
    private Functions() {}

    /** The column of this name. Dots lead into structs and follow an alias; backticks quote a name that has one. */
    public static Column col(String name) {
        return new Column(name);
    }

    /** The same as {@link #col}. */
    public static Column column(String name) {
        return col(name);
    }

    /** A constant, of the type that its Java class stands for. */
    public static Column lit(@Nullable Object value) {
        return new Column(Literals.of(value));
    }

    /** An expression in SQL, such as {@code "amount * 2 AS twice"}. */
    public static Column expr(String sql) {
        return new Column(SqlParser.expression(sql));
    }

    /** A call of any function by its name in SQL. */
    public static Column call_function(String name, Column... arguments) {
        return Column.call(name, (Object[]) arguments);
    }

    public static <R> UserDefinedFunction udf(UDF0<R> function, DataType resultType) {
        return UserDefinedFunction.of(0, resultType, values -> function.call());
    }

    /** A function of your own. Its arguments and its result are the Java objects that a {@link Row} holds, and may be null. */
    public static <T1, R> UserDefinedFunction udf(UDF1<T1, R> function, DataType resultType) {
        return UserDefinedFunction.of(1, resultType, values -> function.call(Rdd.erased(values[0])));
    }

    public static <T1, T2, R> UserDefinedFunction udf(UDF2<T1, T2, R> function, DataType resultType) {
        return UserDefinedFunction.of(
                2, resultType, values -> function.call(Rdd.erased(values[0]), Rdd.erased(values[1])));
    }

    public static <T1, T2, T3, R> UserDefinedFunction udf(UDF3<T1, T2, T3, R> function, DataType resultType) {
        return UserDefinedFunction.of(
                3,
                resultType,
                values -> function.call(Rdd.erased(values[0]), Rdd.erased(values[1]), Rdd.erased(values[2])));
    }

    public static <T1, T2, T3, T4, R> UserDefinedFunction udf(UDF4<T1, T2, T3, T4, R> function, DataType resultType) {
        return UserDefinedFunction.of(
                4,
                resultType,
                values -> function.call(
                        Rdd.erased(values[0]), Rdd.erased(values[1]), Rdd.erased(values[2]), Rdd.erased(values[3])));
    }

    public static <T1, T2, T3, T4, T5, R> UserDefinedFunction udf(
            UDF5<T1, T2, T3, T4, T5, R> function, DataType resultType) {
        return UserDefinedFunction.of(
                5,
                resultType,
                values -> function.call(
                        Rdd.erased(values[0]),
                        Rdd.erased(values[1]),
                        Rdd.erased(values[2]),
                        Rdd.erased(values[3]),
                        Rdd.erased(values[4])));
    }

    public static <T1, T2, T3, T4, T5, T6, R> UserDefinedFunction udf(
            UDF6<T1, T2, T3, T4, T5, T6, R> function, DataType resultType) {
        return UserDefinedFunction.of(
                6,
                resultType,
                values -> function.call(
                        Rdd.erased(values[0]),
                        Rdd.erased(values[1]),
                        Rdd.erased(values[2]),
                        Rdd.erased(values[3]),
                        Rdd.erased(values[4]),
                        Rdd.erased(values[5])));
    }

    /** A function of your own that runs unboxed, as fast as a built-in one. A null argument gives null. */
    public static UserDefinedFunction longUdf(LongUnaryOperator function) {
        return UserDefinedFunction.ofPrimitives(function);
    }

    /** A function of your own that runs unboxed, as fast as a built-in one. A null argument gives null. */
    public static UserDefinedFunction longUdf(LongBinaryOperator function) {
        return UserDefinedFunction.ofPrimitives(function);
    }

    /** A function of your own that runs unboxed, as fast as a built-in one. A null argument gives null. */
    public static UserDefinedFunction doubleUdf(DoubleUnaryOperator function) {
        return UserDefinedFunction.ofPrimitives(function);
    }

    /** A function of your own that runs unboxed, as fast as a built-in one. A null argument gives null. */
    public static UserDefinedFunction doubleUdf(DoubleBinaryOperator function) {
        return UserDefinedFunction.ofPrimitives(function);
    }

    /** An aggregate of your own. */
    public static UserDefinedFunction udaf(Aggregator<?, ?, ?> aggregator, DataType resultType) {
        return UserDefinedFunction.of(aggregator, resultType);
    }

    /** Ascending order by a column, with nulls first. */
    public static Column asc(String name) {
        return col(name).asc();
    }

    /** Descending order by a column, with nulls last. */
    public static Column desc(String name) {
        return col(name).desc();
    }

    /** Begins a CASE: {@code when(col("n").gt(9), "many").otherwise("few")}. */
    public static Column when(Column condition, @Nullable Object value) {
        return new Column(new CaseWhen(Column.expressions(condition), List.of(Literals.of(value)), null));
    }

    /** The first value that is not null. */
    public static Column coalesce(Column... values) {
        return call_function("coalesce", values);
    }

    public static Column not(Column condition) {
        return Column.call("not", condition);
    }

    public static Column negate(Column value) {
        return Column.call("negative", value);
    }

    public static Column isnull(Column value) {
        return value.isNull();
    }

    public static Column isnotnull(Column value) {
        return value.isNotNull();
    }

    /** The number of rows in which the value is not null. {@code count("*")} counts all rows. */
    public static Column count(Column value) {
        return Column.call("count", value);
    }

    public static Column count(String name) {
        return count(col(name));
    }

    /** The number of distinct combinations in which no value is null. */
    public static Column countDistinct(Column first, Column... rest) {
        return new Column(new UnresolvedCall(
                "count", Trees.map(Lists.asList(first, rest), Column::expression), UnresolvedCall.Modifiers.DISTINCT));
    }

    public static Column sum(Column value) {
        return Column.call("sum", value);
    }

    public static Column sum(String name) {
        return sum(col(name));
    }

    public static Column avg(Column value) {
        return Column.call("avg", value);
    }

    public static Column avg(String name) {
        return avg(col(name));
    }

    public static Column min(Column value) {
        return Column.call("min", value);
    }

    public static Column min(String name) {
        return min(col(name));
    }

    public static Column max(Column value) {
        return Column.call("max", value);
    }

    public static Column max(String name) {
        return max(col(name));
    }

    public static Column lower(Column text) {
        return Column.call("lower", text);
    }

    public static Column upper(Column text) {
        return Column.call("upper", text);
    }

    public static Column trim(Column text) {
        return Column.call("trim", text);
    }

    public static Column length(Column text) {
        return Column.call("length", text);
    }

    /** The parts of a string between the matches of a regular expression, empty ones included. */
    public static Column split(Column text, String regex) {
        return Column.call("split", text, regex);
    }

    /** Like {@link #split(Column, String)}, with at most {@code limit} parts if that is positive. */
    public static Column split(Column text, String regex, int limit) {
        return Column.call("split", text, regex, limit);
    }

    /** One row for each element of an array or entry of a map. A null or empty one gives no row. */
    public static Column explode(Column collection) {
        return Column.call("explode", collection);
    }

    /** Like {@link #explode}, but a null or empty collection gives one row with null. */
    public static Column explode_outer(Column collection) {
        return Column.call("explode_outer", collection);
    }

    /** Like {@link #explode}, with each element's position from 0 in a column before it. */
    public static Column posexplode(Column collection) {
        return Column.call("posexplode", collection);
    }

    public static Column array(Column... elements) {
        return call_function("array", elements);
    }

    public static Column size(Column collection) {
        return Column.call("size", collection);
    }

    public static Column get(Column array, Column index) {
        return Column.call("get", array, index);
    }

    public static Column array_contains(Column array, @Nullable Object value) {
        return Column.call("array_contains", array, value);
    }

    /** A random number from 0 up to 1. A frame draws the same numbers each time that it is computed. */
    public static Column rand() {
        return Column.call("rand");
    }

    public static Column rand(long seed) {
        return Column.call("rand", seed);
    }

    public static Column spark_partition_id() {
        return Column.call("spark_partition_id");
    }
}

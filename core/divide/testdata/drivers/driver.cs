// Divides with System.Numerics.Complex, which is f64 only: driver FORMAT IN OUT. See driver.cpp.
#:property PublishAot=false
using System.Numerics;

using var source = new BinaryReader(File.OpenRead(args[1]));
using var target = new BinaryWriter(File.Create(args[2]));
for (var left = source.BaseStream.Length; left > 0; left -= 4 * sizeof(double))
{
    var dividend = new Complex(source.ReadDouble(), source.ReadDouble());
    var divisor = new Complex(source.ReadDouble(), source.ReadDouble());
    var quotient = dividend / divisor;
    target.Write(quotient.Real);
    target.Write(quotient.Imaginary);
}
Console.WriteLine(Environment.Version);

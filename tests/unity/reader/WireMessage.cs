using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Reader
{
    /// <summary>A protobuf message that is read by field number alone, as a client that has shipped reads it.</summary>
    internal sealed class WireMessage
    {
        private readonly List<(long Field, long Number, byte[] Bytes)> values = new();

        public WireMessage(byte[] bytes)
        {
            using var reader = new BinaryReader(new MemoryStream(bytes));
            while (reader.BaseStream.Position < bytes.Length)
            {
                long tag = reader.Read7BitEncodedInt64();
                long number = (tag & 7) switch
                {
                    0 or 2 => reader.Read7BitEncodedInt64(),
                    1 => reader.ReadInt64(),
                    5 => reader.ReadInt32(),
                    _ => throw new InvalidDataException($"unknown wire type in the tag {tag}"),
                };
                values.Add((tag >> 3, number, reader.ReadBytes((tag & 7) == 2 ? (int)number : 0)));
            }
        }

        public long Number(int field) => values.LastOrDefault(value => value.Field == field).Number;

        public string Text(int field) => Texts(field).LastOrDefault() ?? "";

        public IEnumerable<string> Texts(int field) => Delimited(field).Select(bytes => Encoding.UTF8.GetString(bytes));

        public IEnumerable<WireMessage> Messages(int field) => Delimited(field).Select(bytes => new WireMessage(bytes));

        private IEnumerable<byte[]> Delimited(int field) => values.Where(value => value.Field == field).Select(value => value.Bytes);
    }
}

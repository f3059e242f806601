/** The build gives a style sheet as its text. */
declare module "*.css" {
  const text: string;
  export default text;
}

interface Window {
  /** The page's program sets this once it has started. */
  menagerie?: {
    navigate(link: string): Promise<void>;
    studio(verb: string, value?: string): unknown;
  };
  /** Only some browsers have it. */
  showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
}
